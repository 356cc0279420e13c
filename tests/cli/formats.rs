//! Each format against a parser of that format, on every capture and on hostile text.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;

pub const FORMATS: [&str; 6] = ["text", "json", "yaml", "junit", "markdown", "github"];

const HOSTILE: &str = "first ]]> </details> ``` ```` `tick | pipe \\| %0A <img src=x> \
                       [a](b)\n::error::injected\r\n  ::stop-commands::x\r##[error]old \
                       \x1b[2J\x1b]0;title\x07 \x1b[31mred\n\0 \x7f \u{9b}2J \u{202e}gnp \u{ffff} \
                       & last-word";

fn explain(input: &str, format: &str) -> String {
    let run = piped(&["explain", "--at", "dump", "-v", "-o", format], input);
    run.assert(1, &[]);
    run.stdout
}

/// Dumps with the hostile text in a log tail, wrapped at every column, and in names.
fn hostile_dumps() -> [String; 3] {
    let padded = (0..80).map(|width| {
        let word = "x".repeat(width);
        crashed_pod(&format!("app{width}"), &format!("{word} ::error::a {word}::error::last-word"))
    });
    let mut named = crashed_pod(HOSTILE, HOSTILE);
    named["metadata"]["namespace"] = "::error::a,b".into();
    named["status"]["containerStatuses"][0]["name"] = HOSTILE.into();
    [crashed_pod("cart", HOSTILE), padded.collect(), named].map(|dump: Value| dump.to_string())
}

/// Asserts that neither a terminal nor a CI runner would act on `output`.
#[track_caller]
pub fn assert_inert(output: &str) {
    let is_hazard = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{202e}' | '\u{ffff}');
    assert!(!output.contains(is_hazard), "{output:?}");
    assert!(!output.contains("##["), "{output}");
    assert!(!output.lines().any(|line| line.trim_start().starts_with("::")), "{output}");
}

/// The level and the decoded message of each line, all of which must be annotations.
fn annotations(output: &str) -> Vec<(&str, String)> {
    let parsed = output.lines().map(|line| {
        let (level, rest) = line.strip_prefix("::").unwrap().split_once(" title=").unwrap();
        let (title, message) = rest.split_once("::").unwrap();
        assert!(["error", "warning", "notice"].contains(&level) && !title.contains([',', ':']));
        (level, message.replace("%0A", "\n").replace("%25", "%"))
    });
    parsed.collect()
}

/// The text that a reader sees. Asserts that the only markup is kdiag's own.
fn rendered(markdown: &str) -> String {
    let (mut text, mut open) = (String::new(), 0);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::Html(html) if html.trim() == "</details>" => open -= 1,
            Event::Html(html) if html.starts_with("<details><summary>") => open += 1,
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Link { .. } | Tag::Image { .. }) => panic!("{event:?}"),
            _ => {}
        }
        assert!((0..=1).contains(&open));
    }
    assert_eq!(open, 0);
    text
}

fn count_tags(xml: &str, name: &str) -> usize {
    let document = roxmltree::Document::parse(xml).unwrap();
    document.descendants().filter(|node| node.has_tag_name(name)).count()
}

#[test]
fn every_capture_parses_in_every_format() {
    let schema = jsonschema::validator_for(&kdiag(&["schema"]).json()).unwrap();
    assert!(!schema.is_valid(&json!({"schemaVersion": 1})));
    for dump in fixtures() {
        let mut reader = kdiag::Reader::new();
        reader.read_path(&dump).unwrap();
        let report = kdiag::analyze(&reader.finish().unwrap(), &kdiag::Options::default());
        let written = |format| {
            let mut out = Vec::new();
            report.write(format, &mut out).unwrap();
            String::from_utf8(out).unwrap()
        };
        let json: Value = serde_json::from_str(&written(kdiag::Format::Json)).unwrap();
        schema.validate(&json).unwrap_or_else(|error| panic!("{dump}: {error}"));
        let yaml = written(kdiag::Format::Yaml);
        assert!(yaml.starts_with("schemaVersion: 1\n"), "{dump}");
        assert_eq!(serde_yaml::from_str::<Value>(&yaml).unwrap(), json, "{dump}");

        let junit = written(kdiag::Format::Junit);
        assert_eq!(count_tags(&junit, "testcase"), report.services().len(), "{dump}");
        let markdown = rendered(&written(kdiag::Format::Markdown));
        let github = written(kdiag::Format::Github);
        assert!(!annotations(&github).is_empty());
        for code in report.services().iter().filter_map(|service| service.cause_code()) {
            assert!([&junit, &markdown, &github].iter().all(|it| it.contains(code)), "{dump}");
        }
    }
}

#[test]
fn hostile_text_is_inert_in_the_text_report() {
    for dump in hostile_dumps() {
        let text = explain(&dump, "text");
        assert_inert(&text);
        assert!(text.contains("last-"), "{text}");
        assert_inert(&piped(&["explain"], &dump).stdout);
    }
}

#[test]
fn hostile_text_is_inert_and_whole_in_json_and_yaml() {
    for dump in hostile_dumps() {
        let [json, yaml] = ["json", "yaml"].map(|format| explain(&dump, format));
        assert_inert(&json);
        assert_inert(&yaml);
        let json: Value = serde_json::from_str(&json).unwrap();
        assert!(json.to_string().contains("last-word"));
        assert_eq!(serde_yaml::from_str::<Value>(&yaml).unwrap(), json);
    }
    assert_inert(&explain(&crashed_pod("cart", "a\n::error::b").to_string(), "yaml"));
}

#[test]
fn hostile_text_is_text_in_junit_markdown_and_annotations() {
    for (dump, services) in hostile_dumps().iter().zip([1, 80, 1]) {
        let [junit, markdown, github] = ["junit", "markdown", "github"].map(|it| explain(dump, it));
        assert_inert(&junit);
        assert_inert(&markdown);
        assert_eq!(count_tags(&junit, "failure"), services);
        let document = roxmltree::Document::parse(&junit).unwrap();
        let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
        let annotations = annotations(&github);
        assert_eq!(annotations.iter().filter(|(level, _)| *level == "error").count(), services);
        annotations.iter().for_each(|(_, message)| assert_inert(message));
        let quoted = HOSTILE.lines().next().filter(|_| services == 1).unwrap_or("last-word");
        for shown in [failure.text().unwrap(), &rendered(&markdown), &annotations[0].1] {
            assert!(shown.contains(quoted), "{shown}");
        }
    }
}

#[test]
fn hostile_text_is_inert_in_errors_and_redacted_dumps() {
    for dump in hostile_dumps() {
        assert_inert(&piped(&["explain", "--revision", "none"], &dump).stderr);
        assert_inert(&piped(&["redact"], &dump).stdout);
    }
    let argument = HOSTILE.replace('\0', "");
    assert_inert(&kdiag(&["explain", &argument]).stderr);
    assert_inert(&kdiag(&["explain", "--at", &argument]).stderr);
    assert_inert(&kdiag(&["check", &argument]).stdout);
    assert_inert(&piped(&["explain"], "error: \u{9b}2J ##[error]x\n").stderr);
}

#[test]
fn junit_fails_as_fail_on_says() {
    for (line, failures, errors) in
        [("never", 0, 0), ("failed", 1, 1), ("degraded", 2, 1), ("not-healthy", 2, 1)]
    {
        let args = ["explain", FAILED, DEGRADED, "-", "--at", "dump", "-ojunit", "--fail-on", line];
        let xml = piped(&args, MANIFEST).stdout;
        let counts = ["testcase", "failure", "error"].map(|tag| count_tags(&xml, tag));
        assert_eq!(counts, [3, failures, errors], "{line}");
    }
}

#[test]
fn a_shared_cause_is_shown_once_and_first() {
    let capture = read("fixtures/captures/1.12.0-webhook-outage-later/dump.yaml");
    let report = piped(&["explain", "-ojson"], &capture).json();
    let namespace = report["services"][0]["namespace"].as_str().unwrap();
    let copies = ["one", "two", "three"].map(|copy| capture.replace(namespace, copy));
    let dump = format!("{}---\n{}", copies.join("---\n"), crashed_pod("aaa", "boom"));
    let github = explain(&dump, "github");
    let errors: Vec<_> = annotations(&github).into_iter().filter(|it| it.0 == "error").collect();
    assert_eq!(errors.len(), 2, "{github}");
    assert!(["3 services", "one/", "two/", "three/"].iter().all(|it| errors[0].1.contains(it)));
    let markdown = explain(&dump, "markdown");
    assert_eq!(markdown.matches("error[pod-create-rejected]").count(), 1, "{markdown}");
}

#[test]
fn damage_and_missing_kinds_reach_every_format() {
    let dump = format!("{}\n---\napiVersion: v1\nkind: Pod\nmetadata: [\n", crashed_pod("a", "b"));
    let report: Value = serde_json::from_str(&explain(&dump, "json")).unwrap();
    let line = report["warnings"][0]["line"].to_string();
    for format in FORMATS {
        let output = explain(&dump, format);
        let place = if matches!(format, "json" | "yaml") { &line } else { &format!(":{line}:") };
        assert!(output.contains(place) && output.contains("kubectl get"), "{output}");
    }
}

#[test]
fn markdown_stays_under_a_mebibyte_and_says_what_it_left_out() {
    let message = "a long line of a stack trace\n".repeat(10);
    let dump: Value = (0..3000).map(|at| crashed_pod(&format!("app{at}"), &message)).collect();
    let markdown = explain(&dump.to_string(), "markdown");
    assert!(markdown.len() < 1 << 20);
    assert!(rendered(&markdown).contains("Left out to stay under 1 MiB"));
}
