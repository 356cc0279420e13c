//! The ways in which objects follow one another.

use super::*;

fn documents() -> Vec<String> {
    items(&clean()).iter().map(|item| outdented(item)).collect()
}

fn values() -> Vec<Value> {
    serde_json::from_str::<Value>(&clean_json()).unwrap()["items"].as_array().unwrap().clone()
}

fn versioned(name: &str, version: &str, phase: &str) -> String {
    format!("{}  resourceVersion: \"{version}\"\nstatus:\n  phase: {phase}\n", pod(name))
}

#[test]
fn yaml_documents_with_or_without_separators() {
    for separator in ["---\n", "", "\n", "...\n---\n", "--- # next\n", "---\n# Source: x\n"] {
        check_same(&clean(), documents().join(separator));
    }
}

#[test]
fn appended_lists() {
    let lists: Vec<String> = items(&clean()).chunks(5).map(as_list).collect();
    check_same(&clean(), lists.concat());
    check_harmless(|text| text.repeat(2));
    check_same(&clean(), clean_json() + &clean() + &clean_json());
}

#[test]
fn a_bare_sequence_and_indented_items() {
    check_same(&clean(), items(&clean()).concat());
    let indent = |text: &str| each_line(text, |line| format!("    {line}"));
    check_same(&clean(), as_list(&[indent(&items(&clean()).concat())]));
    check_harmless(indent);
}

#[test]
fn items_whose_dash_stands_alone() {
    let items: Vec<_> =
        items(&clean()).iter().map(|item| item.replacen("- ", "-\n  ", 1)).collect();
    check_same(&clean(), as_list(&items));
}

#[test]
fn json_values_in_a_row() {
    for separator in ["\n", "", " ", ",\n"] {
        let compact: Vec<_> = values().iter().map(Value::to_string).collect();
        check_same(&clean_json(), compact.join(separator));
        let pretty: Vec<_> = values().iter().map(|value| format!("{value:#}")).collect();
        check_same(&clean_json(), pretty.join(separator));
    }
}

#[test]
fn a_bare_json_array() {
    check_same(&clean_json(), json!(values()).to_string());
    check_same(&clean_json(), format!("{:#}", json!(values())));
}

#[test]
fn json_on_one_line_longer_than_the_buffer() {
    let many: Vec<_> = values().into_iter().cycle().take(500).collect();
    let list = json!({"apiVersion": "v1", "items": many, "kind": "List"}).to_string();
    assert!(list.len() > 400_000);
    check_same(&clean_json(), &list);
    check_same(&clean_json(), format!("  {list}{list}"));
}

#[test]
fn json_in_any_layout() {
    let json = clean_json();
    check_same(&json, json.replace("    ", "\t"));
    check_same(&json, each_line(&json, |line| line.trim_start().into()));
    check_same(&json, json.replace(": {\n", ":\n{\n").replace(": [\n", ":\n[\n"));
}

#[test]
fn kyaml_and_managed_fields() {
    check_same(&clean(), fixture("1.23.0-forms/kyaml.yaml"));
    check_same(&clean(), fixture("1.23.0-forms/managed-fields.yaml"));
}

#[test]
fn typed_lists_give_their_kind_to_their_items() {
    let items = r#""items": [{"metadata": {"name": "a", "namespace": "shop"}}]"#;
    let head = r#""kind": "PodList", "apiVersion": "v1""#;
    check_same(&pod("a"), format!("{{{head}, {items}}}"));
    check_same(&pod("a"), format!("{{{items}, {head}}}"));
    let items = "items:\n- metadata:\n    name: a\n    namespace: shop\n";
    check_same(&pod("a"), format!("apiVersion: v1\n{items}kind: PodList\n"));
    check_same(&pod("a"), format!("apiVersion: v1\nkind: PodList\n{items}"));
}

#[test]
fn a_list_inside_a_list() {
    check_same(&clean(), as_list(&[item(&clean())]));
}

#[test]
fn a_kind_counts_only_within_its_group() {
    let core = pod("core").replace("Pod", "Service");
    let knative = pod("knative").replace("Pod", "Service").replace("v1", "serving.knative.dev/v1");
    let kinds = read(core + &knative).objects.into_iter().map(|it| it.meta().kind);
    assert_eq!(
        kinds.collect::<Vec<_>>(),
        [crate::model::Kind::Service, crate::model::Kind::CoreService]
    );
}

#[test]
fn an_unquoted_status() {
    check_same(&clean(), clean().replace("\"True\"", "True").replace("\"False\"", "False"));
}

#[test]
fn aliases_work_within_an_object_and_not_across_items() {
    let anchored = pod("&name a").replace("shop", "*name");
    check_same(&pod("a").replace("shop", "a"), &anchored);
    let dump = read(as_list(&[item(&anchored), item(&pod("*name"))]));
    assert_eq!((names(&dump), dump.losses.len()), (vec!["a"], 1));
}

#[test]
fn of_two_copies_the_higher_version_wins_else_the_later() {
    let (old, new) = (versioned("a", "9", "Pending"), versioned("a", "10", "Running"));
    check_same(&new, format!("{old}{new}"));
    check_same(&new, format!("{new}{old}"));
    check_same(&new, versioned("a", "10", "Pending") + &new);
}

#[test]
fn watch_events_update_and_delete() {
    let event = |change: &str, object: String| {
        format!("object:\n{}type: {change}\n", each_line(&object, |line| format!("  {line}")))
    };
    let stream = [
        event("ADDED", versioned("a", "1", "Pending")),
        event("ADDED", versioned("b", "2", "Pending")),
        event("BOOKMARK", "kind: Pod\napiVersion: v1".into()),
        event("MODIFIED", versioned("a", "3", "Running")),
        event("DELETED", versioned("b", "2", "Pending")),
    ];
    check_same(&versioned("a", "3", "Running"), stream.join("---\n"));
    check_same(&versioned("a", "3", "Running"), stream.concat());
}
