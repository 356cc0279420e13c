//! Reads that are refused, fail or are huge, and `--trace`.

use super::stand_in::StandIn;
use super::*;

#[test]
fn a_refused_read_is_named_with_its_right_also_by_the_capture() {
    let cluster = StandIn::of(HEALTHY).refusing("resourcequotas", 403);
    let said = ["not checked: what a new pod needs", "resourcequotas in shop"];
    cluster.run(&["why", "cart", "--save=capture"]).assert(0, &said);
    cluster.run(&["explain", "capture"]).assert(0, &said);
}

#[test]
fn a_read_that_fails_once_is_tried_again() {
    let once = "if mkdir once 2>/dev/null; then refuse 500; fi";
    let cluster = StandIn::of(HEALTHY).with("shop/pods", once);
    cluster.run(&["why", "cart"]).assert(0, &["2 pods are ready"]);
}

#[test]
fn the_trace_goes_to_standard_error_with_the_rule_and_what_decides() {
    let run = kdiag(&["explain", "--trace", "-o", "json", DEGRADED]);
    assert_eq!(run.json()["services"][0]["state"], "degraded");
    for phrase in
        ["decides", "container-crashed", "by the rule fault-explains-false", "not selected"]
    {
        assert!(run.stderr.contains(phrase), "{}", run.stderr);
    }
}

#[test]
fn one_prefix_on_every_line_changes_nothing() {
    let verdict = |text: &str| {
        let entry = piped(&["explain", "--at=dump", "-o", "json"], text).json()["services"].take();
        (entry[0]["state"].clone(), entry[0]["summary"].clone())
    };
    let described = read("fixtures/incidents/rollout-port/describe.txt");
    for text in [read(HEALTHY), list_of(&items(DEGRADED)), read(FAILED), described] {
        for prefix in ["[e2e : dump] ", "e2e-1  | ", "#12 0.{} ", "\x1b_bk;t=17981{}\x07"] {
            let lines = text.lines().enumerate();
            let prefixed =
                lines.map(|(at, line)| prefix.replace("{}", &at.to_string()) + line + "\n");
            assert_eq!(verdict(&prefixed.collect::<String>()), verdict(&text), "{prefix}");
        }
    }
}

#[test]
fn the_inside_of_a_damaged_dump_gives_no_verdict() {
    let text = read("fixtures/captures/1.23.0-image-deleted-restored/dump.yaml");
    let lines =
        text.lines().enumerate().map(|(at, line)| format!("{} {line}\n", ["a|", "b>"][at % 2]));
    assert_eq!(piped(&["explain"], &lines.collect::<String>()).code, 2);
}
