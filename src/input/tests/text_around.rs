//! Text around the data: prompts, prose and the decoration of logs.

use super::*;

#[test]
fn shell_prompts_before_between_and_after() {
    for prompt in [
        "$ ",
        "❯ ",
        "➜  ~ ",
        "╰─ ",
        "[root@node ~]# ",
        "(base) me@mac dir % ",
        "PS C:\\> ",
        "# ",
        "",
    ] {
        let command = format!("{prompt}kubectl get all -o yaml\n");
        check_harmless(|text| format!("{command}{text}{command}{text}{prompt}"));
    }
}

#[test]
fn kubectl_warnings_even_in_the_middle_of_an_object() {
    let warning = "Warning: v1 Endpoints is deprecated in v1.33+\n";
    let throttled = "I0105 08:15:42.123456   12 request.go:665] Waited for 1s\n";
    check_harmless(|text| {
        let (before, after) = text.split_at(text.match_indices('\n').nth(20).unwrap().0 + 1);
        format!("{warning}{before}{throttled}{after}{warning}")
    });
}

#[test]
fn a_kubectl_error_beside_objects_is_a_warning() {
    let error = "error: the server doesn't have a resource type \"kingress\"";
    let dump = read(format!("{}{error}\n", pod("a")));
    assert_eq!(warnings(&dump), [format!("dump:6: kubectl reported an error: {error}")]);
}

#[test]
fn markdown_with_prose() {
    for fence in ["```", "~~~"] {
        check_harmless(|text| {
            format!(
                "## What happened?\n\nIt won't start: see {{this}}.\n\n- tried: a restart\n\
                 - no luck\n\n\
                 [docs](https://knative.dev)\n\n<details><summary>Dump</summary>\n\n\
                 {fence}yaml\n{text}{fence}\n\n</details>\n\nnote: it's urgent: any ideas?\n"
            )
        });
    }
}

#[test]
fn prose_without_fences() {
    check_harmless(|text| format!("Here is the output:\n{text}Any ideas?\nThanks!\n"));
    check_harmless(|text| format!("note: from staging\n\n{text}\nversion: 1.23\n"));
}

#[test]
fn a_quoted_reply() {
    check_harmless(|text| each_line(text, |line| format!("> {line}")));
}

#[test]
fn a_time_on_each_line() {
    for time in
        ["2026-01-05T08:15:42.1234567Z ", "[08:15:42] ", "e2e\tDump\t2026-01-05T08:15:42.1Z "]
    {
        check_harmless(|text| {
            each_line(&format!("##[group]Run kubectl\n{text}##[endgroup]"), |line| {
                format!("{time}{line}")
            })
        });
    }
}

#[test]
fn a_copy_from_k9s() {
    check_same(&clean(), each_line(&clean(), |line| format!("│ {line:120} │")));
}

#[test]
fn a_prow_dump_and_a_terminal_session() {
    for name in ["k8s.dump-e2e-tests.sh.txt", "terminal.txt"] {
        let mut dump = read(fixture(&format!("1.23.0-forms/{name}")));
        let is_need = |it: &Object| it.meta().kind.role() == crate::model::Role::PodNeed;
        dump.objects.retain(|it| !is_need(it) && it.meta().form == crate::model::Form::Full);
        assert_eq!(dump.warnings, []);
        assert_eq!(content(&dump.objects), content(&read(clean()).objects));
    }
}
