//! Masks the objects of a dump as they are read, and then spares the names that the dump has.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::looks::SHORTEST;
use super::{MASK, Names, mask, mask_sparing};
use crate::model::{Hidden, Log, Object, PodSpec, Role, Text, ValueSource};

const MOST_REMEMBERED: usize = 3000;

#[derive(Default)]
pub struct Masker {
    /// Some texts that have no credential, since images and messages recur.
    clean: HashSet<Text>,
    /// For each masked address, the different ones that it stands for.
    addresses: HashMap<String, IndexSet<Hidden>>,
    /// The original of each masked text. None if it stands for several.
    originals: HashMap<Text, Option<Text>>,
    /// How many texts had a credential.
    pub masked: usize,
}

impl Masker {
    pub fn mask(&mut self, object: &mut Object) {
        if self.clean.len() > MOST_REMEMBERED {
            self.clean.clear();
        }
        object.visit_free_text(&mut |text| self.mask_text(text));
    }

    pub fn mask_text(&mut self, text: &mut Text) {
        if self.clean.contains(text) {
            return;
        }
        let Some(masked) = mask(text) else {
            return self.clean.extend(text.is_shared().then(|| text.clone()));
        };
        let masked = Text::from(self.numbered(text, masked));
        let original = std::mem::replace(text, masked.clone());
        self.originals
            .entry(masked)
            .or_insert(Some(original.clone()))
            .take_if(|known| *known != original);
        self.masked += 1;
    }

    /// Addresses are compared, so two that differ must still differ when they are masked.
    fn numbered(&mut self, text: &str, masked: String) -> String {
        if text.contains(char::is_whitespace) {
            return masked;
        }
        match self.addresses.entry(masked.clone()).or_default().insert_full(Hidden::of(text)) {
            (0, _) => masked,
            (place, _) => masked.replacen(MASK, &format!("{MASK}{}", place + 1), 1),
        }
    }

    /// Gives back what was masked and is the name of something in `objects`. This comes last, since
    /// the object that has a name can come after the message that mentions it.
    pub fn spare_names(self, objects: &mut [Object], logs: &mut [Log]) {
        if self.originals.is_empty() {
            return;
        }
        let names = names_in(objects);
        let spared = self.originals.into_iter().filter_map(|(masked, original)| {
            let original = original?;
            let sparing = mask_sparing(&original, &names);
            (sparing != mask(&original)).then(|| (masked, sparing.map_or(original, Text::from)))
        });
        let spared: HashMap<_, _> = spared.collect();
        let spare = &mut |text: &mut Text| *text = spared.get(text).unwrap_or(text).clone();
        if !spared.is_empty() {
            objects.iter_mut().for_each(|object| object.visit_free_text(spare));
            for log in logs {
                let mut tail = Text::from(log.tail.as_str());
                spare(&mut tail);
                log.tail = tail.to_string();
            }
        }
    }
}

/// The names of objects, keys, variables, hosts and images.
fn names_in(objects: &[Object]) -> Names {
    let mut names = Names::default();
    for object in objects.iter().filter(|object| object.meta().kind.role() != Role::Record) {
        names.extend([object.meta().name.clone(), object.meta().namespace.clone()]);
        match object {
            Object::Service(object) | Object::Configuration(object) => {
                add_spec(&mut names, &object.spec.template.spec)
            }
            Object::Revision(object) => add_spec(&mut names, &object.spec),
            Object::Deployment(deployment) => add_spec(&mut names, &deployment.spec.template.spec),
            Object::Pod(pod) => add_spec(&mut names, &pod.spec),
            Object::ConfigMap(config_map) => {
                names.extend(config_map.keys.iter().flatten().cloned())
            }
            Object::Ingress(object) => {
                names.extend(object.spec.rules.iter().flat_map(|rule| rule.hosts.iter().cloned()))
            }
            _ => {}
        }
    }
    // A token is judged piece by piece, and a name can have a hash among its pieces.
    let pieces = names.iter().flat_map(|name| name.split(|c: char| !c.is_ascii_alphanumeric()));
    let long: Vec<_> = pieces.filter(|piece| piece.len() >= SHORTEST).map(Text::from).collect();
    names.extend(long);
    names
}

fn add_spec(names: &mut Names, spec: &PodSpec) {
    for need in spec.needs() {
        names.insert(need.name.into());
        names.extend(need.reference.iter().flat_map(|reference| reference.keys().cloned()));
    }
    names.extend(spec.image_pull_secrets.iter().map(|secret| secret.name.clone()));
    names.extend(spec.volumes.iter().map(|volume| volume.name.clone()));
    for container in spec.all_containers() {
        let tag = container.image.rsplit(':').next().unwrap_or_default();
        names.extend([container.name.clone(), container.image.clone(), tag.into()]);
        for variable in &container.env.variables {
            let references =
                variable.value_from.as_deref().into_iter().flat_map(ValueSource::references);
            let references = references.filter_map(|(_, reference)| reference.as_ref());
            names.extend(
                references.flat_map(|reference| [reference.name.clone(), reference.key.clone()]),
            );
            names.insert(variable.name.clone());
        }
    }
}
