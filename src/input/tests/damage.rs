//! Damage costs only the object that it hits, and never passes in silence.

use super::*;

fn three(middle: &str) -> String {
    as_list(&[item(&pod("a")), item(middle), item(&pod("c"))])
}

#[test]
fn a_malformed_item_is_a_warning_with_its_line() {
    let dump = read(three(&format!("{}status: a: b\n", pod("b"))));
    assert_eq!(names(&dump), ["a", "c"]);
    assert_eq!(
        warnings(&dump),
        ["dump:13: skipped an object of kind Pod: mapping values are not allowed in this context"]
    );
    assert_eq!(dump.losses, [loss(Kind::Pod, "shop")]);
}

#[test]
fn a_malformed_json_item_is_a_warning_with_its_line() {
    let text = clean_json().replacen("\"phase\": ", "\"phase\" ", 1);
    let line = text.lines().position(|line| line.contains("\"phase\" ")).unwrap() + 1;
    let dump = read(text);
    assert_eq!(dump.objects.len(), read(clean_json()).objects.len() - 1);
    assert_eq!(
        warnings(&dump),
        [format!("dump:{line}: skipped an object of kind Pod: expected `:`")]
    );
}

#[test]
fn a_value_of_the_wrong_type_is_not_quoted() {
    let dump = read(three(&format!("{}spec:\n  containers: hunter2\n", pod("b"))));
    assert_eq!(dump.losses, [loss(Kind::Pod, "shop")]);
    assert!(!warnings(&dump)[0].contains("hunter2"));
}

#[test]
fn a_number_in_another_type_is_named_in_plain_words() {
    check_refused(
        r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"generation": 2.0}}"#,
        "found a value of type float where an integer belongs",
    );
}

#[test]
fn a_misspelt_kind_is_a_loss_and_not_a_foreign_object() {
    for kind in ["POD", "pod", "Pod.", "Ｐｏｄ"] {
        let dump = read(three(&pod("b").replace("Pod", kind)));
        let warning = format!("dump:8: skipped an object of kind {kind}: its kind is misspelt");
        assert_eq!((warnings(&dump), dump.losses.len()), (vec![warning], 1));
    }
}

#[test]
fn a_damaged_secret_is_not_quoted_and_is_no_loss() {
    for data in ["hunter2: a: b", "a: !hunter2 b", "a: *hunter2", "a: !!int hunter2"] {
        let dump = read(three(&format!("{}data:\n  {data}\n", pod("b").replace("Pod", "Secret"))));
        assert_eq!((names(&dump), &dump.losses[..]), (vec!["a", "c"], &[][..]));
        assert!(!warnings(&dump).concat().contains("hunter2"), "{:?}", dump.warnings);
    }
}

#[test]
fn a_cut_list_keeps_the_items_before_the_cut() {
    for text in [clean(), clean_json()] {
        let dump = read(&text[..text.rfind("involvedObject").unwrap()]);
        assert_eq!(dump.objects.len(), read(&text).objects.len() - 1);
        assert!(warnings(&dump)[0].contains("the list is cut short"));
        assert_eq!(dump.losses.len(), 1);
    }
}

#[test]
fn a_list_without_its_start_keeps_the_items_that_follow() {
    for text in [clean(), clean_json()] {
        for skipped in [5, 12, 30, 45, 60] {
            let dump = read(text.split_inclusive('\n').skip(skipped).collect::<String>());
            let whole = dump.objects.iter().filter(|object| !object.meta().uid.is_empty());
            assert!(whole.count() >= 14, "{skipped}: {:?}", names(&dump));
            assert!(!dump.losses.is_empty(), "{skipped}");
        }
    }
}

#[test]
fn two_items_that_ran_together_are_both_lost() {
    let merged = format!("{}{}", pod("b"), pod("x").replace("apiVersion: v1\n", ""));
    let dump = read(three(&merged));
    assert_eq!(names(&dump), ["a", "c"]);
    assert_eq!(
        dump.losses,
        [Loss { kind: None, namespace: Some("shop".into()), is_withheld: false }]
    );
}

#[test]
fn a_line_that_a_terminal_wrapped_is_reported() {
    let dump = read(three(&pod("b")).replace("name: b", "na\nme: b"));
    assert!(!dump.losses.is_empty());
    assert_eq!(names(&dump), ["a", "c"]);
}

#[test]
fn an_excerpt_with_elisions_is_read_and_counts_as_a_loss() {
    let dump = read(format!("{}spec:\n  ...\n[...]\nstatus:\n  phase: Pending\n", pod("a")));
    assert_eq!(
        warnings(&dump),
        ["dump:7: lines were left out here; the rest of the object is read"]
    );
    assert_eq!(dump.losses, [loss(Kind::Pod, "shop")]);
}

#[test]
fn a_value_that_a_ci_log_masked_costs_only_itself() {
    let dump = read(pod("a") + "spec:\n  containers:\n  - image: ***/app\n    args:\n    - ***\n");
    assert_eq!(
        warnings(&dump),
        ["dump:8: a value is masked with `***`; the rest of the object is read"]
    );
    assert_eq!((names(&dump), &dump.losses[..]), (vec!["a"], &[][..]));
}

#[test]
fn a_status_fragment_is_read_as_the_kind_that_its_conditions_show() {
    let conditions = r#"[{"type": "ContainerHealthy", "status": "False", "reason": "ExitCode1"}]"#;
    for text in [
        "status:\n  conditions:\n  - type: ContainerHealthy\n    status: \"False\"\n",
        "  conditions:\n  - type: ContainerHealthy\n    status: \"False\"\n",
        "- status: \"False\"\n  type: ContainerHealthy\n",
        &format!("{{\"conditions\": {conditions}}}"),
        conditions,
    ] {
        let dump = read(text);
        assert_eq!(
            warnings(&dump),
            ["dump:1: this status has no object around it; it is read as Revision/(unnamed)"]
        );
        assert_eq!(dump.objects[0].conditions().unwrap().len(), 1);
    }
}

#[test]
fn a_time_that_is_no_date_is_a_warning_and_no_loss() {
    let dump = read(pod("a") + "  creationTimestamp: yesterday\n");
    assert_eq!(warnings(&dump), ["dump:1: Pod/a has a time that is not a date; it is ignored"]);
    assert_eq!(dump.losses, []);
}

#[test]
fn warnings_past_the_first_two_hundred_are_counted() {
    let dump = read(pod("a") + &"---\nkind: Pod\nspec: a: b\n".repeat(250));
    assert_eq!(dump.warnings.last().unwrap().message, "50 more warnings follow this one");
}

#[test]
fn a_dash_behind_an_indented_json_value_starts_an_item() {
    let json = r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}"#;
    assert_eq!(names(&read(format!("    {json}-\n"))), ["a"]);
    let second = json.replace("\"a\"", "\"b\"");
    assert_eq!(names(&read(format!("    {json}- {second}\n"))), ["a", "b"]);
}
