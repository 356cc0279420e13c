use crate::messages::log_line::ParsedLine;
use crate::messages::log_tail;
use crate::messages::program::{self, ERRORS, Error, without_model};
use crate::model::{Kind, LogEntry, LogName, Meta, ObjectRef};
use crate::rules::Code;
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{RevisionScope, ServiceScope};

pub const RULE: Rule = Rule {
    title: "the model server runs without its model",
    detects: "The log of a ready model server says that it found no model file in what was \
              downloaded. The service is `failed` once the server has refused a prediction for \
              that. Until then it is `unknown`, since the server also looks in subfolders.",
    knative: "Ready. KServe says `Loaded`, and predictions get 404.",
    fix: "Point `storageUri` at the model's file or at the folder that holds it, and check that \
          the file's ending is one that the server loads.",
    link: Link::Requests,
    ..Rule::CAUSE
};

/// A server without a `storageUri` gets its models later, and is meant to start empty.
pub fn find(scope: &RevisionScope<'_>) -> Option<Observation> {
    let (membership, uri) = (scope.service.part_of?, scope.storage_uri()?);
    let (log, lines) = scope.tree.logs.iter().find_map(|log| {
        let is_serving = !log.previous && scope.tree.pod(&log.pod)?.is_ready();
        if is_serving { Some((log, without_model(&log.tail)?)) } else { None }
    })?;
    let messages: Vec<_> = lines.lines().map(|line| ParsedLine::of(line).text).collect();
    let origin = Meta { origin: log.origin.clone(), ..Meta::default() };
    let evidence = Evidence {
        object: ObjectRef::Log(LogName::of(&log.container)),
        about: Some(ObjectRef::Object(Kind::Pod, log.pod.clone())),
        ..Evidence::field(&origin, "log", messages.join("\n"))
    };
    let headline = format!("its server has found no model file at {uri}");
    let summary = format!("the model server of {} is ready, and has no model", scope.subject());
    let help = format!(
        "point {} at the model's file or at the folder that holds it, and check the file's ending",
        membership.storage_field()
    );
    let finding = Problem::new(Code::ModelNotLoaded, headline, summary)
        .evidence([evidence])
        .about(scope.tree.name)
        .help_with(help, membership.edit(scope.kubectl()));
    if ERRORS.find_all(&lines).any(|row| row.meaning == Error::NoModelLoaded) {
        return Some(finding.with_impact(Impact::Everything));
    }
    let path = format!("/v1/models/{}", membership.name);
    let ask = scope.kubectl().kdiag("why {} --try {}", &[membership.name, &path]);
    let finding =
        finding.likely().help_with("it may have loaded one from a subfolder; ask it", ask);
    Some(
        Problem { health: Health::Unclear(Doubt::MayBeChance), ..finding }
            .with_impact(Impact::Part),
    )
}

/// The finding for the log of a model server that has come without any object.
pub fn by_log(scope: &ServiceScope<'_>, output: &LogEntry) -> Option<Problem> {
    let row = program::find(&output.text)?;
    if !matches!(row.meaning, Error::NoModelFile | Error::NoModelLoaded) {
        return None;
    }
    let error = log_tail::error_line(&output.text).unwrap_or_default();
    let headline = labelled("its server has not loaded its model", &error);
    let evidence =
        Evidence { gist: Some(log_tail::errors(&output.text)), ..Evidence::log_entry(output) };
    let finding =
        Problem::new(Code::ModelNotLoaded, headline, "the model server has found no model file");
    let help = "point `storageUri` at the folder that holds the model, under the file name that \
        the server loads";
    Some(
        finding
            .evidence([evidence])
            .help_with(help, scope.kubectl().command("get isvc -o yaml", &[])),
    )
}
