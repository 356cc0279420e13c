//! What kubectl really wrote.

use super::*;

#[test]
fn every_capture_gives_the_objects_that_a_whole_parse_gives() {
    for (name, text) in captures() {
        let dump = read(&text);
        assert_eq!(content(&dump.objects), content(&parsed_whole(&text)), "{name}");
        assert_eq!(dump.warnings, [], "{name}");
    }
}

/// Checks that each recorded line lies in its object, and holds what it stands for.
fn check_lines(name: &str, text: &str) {
    let lines: Vec<&str> = text.lines().collect();
    let mut dump = read(text);
    dump.objects.retain(|it| it.meta().form == crate::model::Form::Full);
    let starts: Vec<u32> = dump.objects.iter().map(|object| object.meta().origin.line).collect();
    for (object, first) in dump.objects.iter().zip(&starts) {
        let next = starts.iter().filter(|start| *start > first).min().unwrap_or(&u32::MAX);
        let check = |line: u32, wanted: &str| {
            assert!(
                (*first..*next).contains(&line),
                "{name}: line {line}, for {wanted} of {first}"
            );
            assert!(lines[line as usize - 1].contains(wanted), "{name}:{line} lacks {wanted}");
        };
        for condition in object.conditions().into_iter().flat_map(|all| all.iter()) {
            check(condition.line, condition.type_.as_str());
        }
        match object {
            Object::Pod(pod) => {
                pod.status.all_containers().for_each(|each| check(each.line, &each.name));
            }
            Object::Event(event) => check(event.line, ""),
            _ => {}
        }
    }
}

#[test]
fn conditions_containers_and_events_know_their_lines() {
    for (name, text) in captures() {
        check_lines(&name, &text);
    }
    for name in ["list.json", "kyaml.yaml", "managed-fields.yaml", "k8s.dump-e2e-tests.sh.txt"] {
        check_lines(name, &fixture(&format!("1.23.0-forms/{name}")));
    }
}

#[test]
fn every_saved_form_has_the_pod_of_the_clean_dump() {
    let pods = |mut dump: Dump| {
        dump.objects.retain(|object| {
            let meta = object.meta();
            meta.kind == Kind::Pod && meta.labels.has(crate::model::Label::Revision)
        });
        content(&dump.objects)
    };
    let wanted = pods(read(clean()));
    assert!(!wanted.is_empty());
    for name in [
        "appended.json",
        "appended.yaml",
        "cluster-info-dump",
        "cluster-info-dump.txt",
        "five-kinds.yaml",
        "get-all.yaml",
        "k8s.dump-e2e-tests.sh.txt",
        "kyaml.yaml",
        "list.json",
        "managed-fields.yaml",
        "terminal.txt",
    ] {
        let dump = read_path(fixture_path("1.23.0-forms").join(name));
        assert_eq!((&dump.warnings[..], &dump.losses[..]), (&[][..], &[][..]), "{name}");
        let found = pods(dump);
        assert!(wanted.iter().all(|pod| found.contains(pod)), "{name}");
    }
}

#[test]
fn watch_streams_end_in_the_state_of_the_last_dump() {
    let without_events = |mut dump: Dump| {
        assert_eq!(dump.warnings, []);
        dump.objects.retain(|object| object.meta().kind != Kind::Event);
        content(&dump.objects)
    };
    assert_eq!(
        without_events(read_path(fixture_path("1.23.0-watch/streams"))),
        without_events(read(fixture("1.23.0-watch/dump.yaml")))
    );
}
