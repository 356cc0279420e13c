use crate::messages;
use crate::messages::validation::{self, REFUSALS, Refusal};
use crate::model::LogEntry;
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;

pub const RULE: Rule = Rule {
    title: "the API server or Knative's webhook has refused the manifest",
    detects: "The input has the error of `kubectl apply`, `kn` or `func`. The finding names the \
        field, and the feature flag or the limit behind it.",
    knative: "Nothing: the object was not stored, so a dump shows no trace of it.",
    fix: "Correct the manifest, or enable the flag in `config-features`.",
    link: Link::Route,
    ..Rule::CAUSE
};

pub fn finding(scope: &ServiceScope<'_>, log_entry: &LogEntry) -> Problem {
    let detail = validation::detail(&log_entry.text);
    let (fields, row) = (validation::fields(detail), REFUSALS.find(detail));
    let named = fields.iter().map(|field| format!("`{field}`")).collect::<Vec<_>>().join(", ");
    let values = [
        ("fields", if named.is_empty() { "a field that it sets" } else { &named }),
        ("webhook", messages::admission::webhook_named(&log_entry.text).unwrap_or_default()),
        (
            "certificate",
            messages::admission::certificate_named(&log_entry.text).unwrap_or_default(),
        ),
        ("version", validation::version_named(&log_entry.text).unwrap_or_default()),
    ];
    let wording = Wording::new(scope, &values);
    let headline = row.map_or(detail.into(), |row| wording.text(row.headline));
    let summary = format!("the cluster has refused the manifest of {}", scope.service.name);
    let finding =
        Problem::new(Code::ApplyRejected, format!("its manifest is refused: {headline}"), summary)
            .evidence([Evidence::log_entry(log_entry)])
            .gist(detail);
    if row.is_none_or(|row| row.meaning != Refusal::Field) {
        return wording.advise(finding, row);
    }
    match validation::flags_in(detail).join("` and `") {
        flags if flags.is_empty() => finding.help("drop that from the manifest"),
        flags => finding.help_with(
            format!(
                "drop that from the manifest, or set `{flags}` to `enabled` in config-features"
            ),
            scope.system().command("edit configmap config-features", &[]),
        ),
    }
}
