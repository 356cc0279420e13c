//! Encodings, line ends and colours.

use super::*;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn pod_saying(message: &str) -> String {
    format!("{}status:\n  message: {message}\n", pod("a"))
}

#[test]
fn utf8_with_a_byte_order_mark() {
    check_harmless(|text| format!("\u{feff}{text}"));
    check_harmless(|text| format!("\u{feff}{text}\u{feff}{text}"));
}

#[test]
fn utf16_in_either_order_with_or_without_a_mark() {
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            check_harmless(|text| utf16(&format!("{mark}{}", text.replace('\n', "\r\n")), order));
        }
    }
}

#[test]
fn utf16_keeps_accents_and_works_inside_gzip() {
    let text = pod_saying("café 日本 🚀");
    check_same(&text, gzip(utf16(&text, u16::to_le_bytes)));
}

#[test]
fn line_ends_of_any_system_keep_the_line_numbers() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        let plain = as_list(&[item(&pod("a")), item(&pod("b"))]);
        assert_eq!(read(plain.replace('\n', end)).objects, read(&plain).objects, "{end:?}");
    }
    check_harmless(|text| text.replace('\n', "\r\n"));
}

#[test]
fn no_final_line_end() {
    check_harmless(|text| text.trim_end().to_owned());
}

#[test]
fn a_byte_that_is_not_utf8_is_replaced_with_a_warning() {
    let bytes =
        pod_saying("caf?").bytes().map(|b| if b == b'?' { 0xe9 } else { b }).collect::<Vec<_>>();
    let dump = read(bytes);
    assert_eq!(content(&dump.objects), content(&read(pod_saying("caf\u{fffd}")).objects));
    assert_eq!(warnings(&dump), ["dump:7: bytes that are not UTF-8 were replaced"]);
    assert_eq!(dump.losses, []);
}

#[test]
fn terminal_colours() {
    check_harmless(|text| each_line(text, |line| format!("\x1b[1;34m{line}\x1b[0m")));
    check_harmless(|text| text.replace("status", "\x1b[36mstatus\x1b[0m"));
}

#[test]
fn a_raw_control_character_costs_only_itself() {
    check_same(&pod_saying("a\u{fffd}b"), pod_saying("a\x07b"));
}

#[test]
fn no_break_spaces_from_a_web_page() {
    let pod = pod_saying("boom");
    check_same(&pod, pod.replace("  ", "\u{a0}\u{a0}"));
}

#[test]
fn a_slow_pipe_gives_the_same_lines_whatever_ends_them() {
    let plain = format!("\n\n{}\n\n\n{}", pod("a").repeat(20), pod("b"));
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let mut reader = Reader::new();
        reader.read("dump", Trickle(plain.replace('\n', end).as_bytes())).unwrap();
        assert_eq!(reader.finish().unwrap().objects, read(&plain).objects, "{end:?}");
    }
}
