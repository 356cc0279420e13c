//! Folders, archives, and the container logs in them.

use std::fs;

use super::*;

fn files(dump: &Dump) -> Vec<&str> {
    dump.objects.iter().map(|object| &*object.meta().origin.file).collect()
}

fn logs(dump: &Dump) -> Vec<String> {
    let run = |previous| if previous { " (previous)" } else { "" };
    let logs = dump.logs.iter();
    logs.map(|log| {
        format!(
            "{}/{}/{}{}: {}",
            log.namespace,
            log.pod,
            log.container,
            run(log.previous),
            log.tail
        )
    })
    .collect()
}

#[test]
fn gzip_tar_and_zip_in_any_combination() {
    check_harmless(|text| gzip(text));
    check_harmless(|text| gzip(tar(&[("a/dump", text.as_bytes())])));
    check_harmless(|text| zip(&[("a/dump", text.as_bytes())]));
    check_harmless(|text| zip(&[("bundle.tgz", &gzip(tar(&[("dump.gz", &gzip(text))])))]));
    check_same(&(pod("a") + &pod("b")), [gzip(pod("a")), gzip(pod("b"))].concat());
}

#[test]
fn an_object_in_an_archive_names_its_entry() {
    let dump = read(zip(&[("in.tar", &tar(&[("ns/pods.yaml", pod("a").as_bytes())]))]));
    assert_eq!(files(&dump), ["dump/in.tar/ns/pods.yaml"]);
}

#[test]
fn a_folder_is_read_in_place_and_its_other_files_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, data: &[u8]| fs::write(folder.path().join(name), data).unwrap();
    fs::create_dir(folder.path().join("shop")).unwrap();
    write("shop/a.yaml", pod("a").as_bytes());
    write("b.zip", &zip(&[("b.yaml", pod("b").as_bytes())]));
    write("event-filter.html", pod("c").as_bytes());
    write("timestamp", b"2026-01-05 08:15:42\n");
    write("etcd.db", &[0, 1, 2, 3, 4, 5, 6, 7]);
    write("empty", b"");
    let dump = read_path(folder.path().into());
    assert_eq!((names(&dump), warnings(&dump)), (vec!["a", "b"], vec![]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[cfg(unix)]
#[test]
fn links_to_files_are_followed_and_loops_are_not() {
    use std::os::unix::fs::symlink;
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(elsewhere.path().join("a"), pod("a")).unwrap();
    symlink(elsewhere.path().join("a"), folder.path().join("file")).unwrap();
    symlink(folder.path(), folder.path().join("loop")).unwrap();
    symlink("self", folder.path().join("self")).unwrap();
    let dump = read_path(folder.path().into());
    assert_eq!(names(&dump), ["a"]);
    assert_eq!(warnings(&dump).iter().filter(|line| line.ends_with("is not followed")).count(), 2);
}

#[test]
fn must_gather_has_each_pod_twice_and_its_logs_beside_it() {
    let dump = read(tar(&[
        ("mg/namespaces/shop/core/pods.yaml", as_list(&[item(&pod("a"))]).as_bytes()),
        ("mg/namespaces/shop/pods/a/a.yaml", pod("a").as_bytes()),
        ("mg/namespaces/shop/pods/a/app/app/logs/current.log", b"2026-01-05T08:15:42.1Z up\n"),
        ("mg/namespaces/shop/pods/a/app/app/logs/previous.log", b"panic\n"),
    ]));
    assert_eq!(names(&dump), ["a"]);
    assert_eq!(logs(&dump), ["shop/a/app: up", "shop/a/app (previous): panic"]);
}

#[test]
fn a_troubleshoot_bundle_keeps_the_end_of_each_log() {
    let long: String = (1..=100).map(|number| format!("{number}\n")).collect();
    let dump = read(tar(&[
        ("b/cluster-resources/pods/shop.yaml", pod("a").as_bytes()),
        ("b/cluster-resources/pods/logs/shop/a/app-previous.log", long.as_bytes()),
    ]));
    let tail = long[long.find("81").unwrap()..].trim_end();
    assert_eq!(logs(&dump), [format!("shop/a/app (previous): {tail}")]);
}

#[test]
fn a_log_in_a_cluster_info_dump_is_never_taken_for_objects() {
    let marker = |edge| format!("==== {edge} logs for container app of pod shop/a ====\n");
    let log = format!("{}{{\"level\": \"error\"", pod("decoy"));
    let dump = read([pod("a"), marker("START"), log.clone(), marker("END"), pod("b")].concat());
    assert_eq!((names(&dump), warnings(&dump)), (vec!["a", "b"], vec![]));
    assert_eq!(logs(&dump), [format!("shop/a/app: {log}")]);
}

#[test]
fn both_layouts_of_a_real_cluster_info_dump_have_the_same_logs() {
    let folder = read_path(fixture_path("1.23.0-forms/cluster-info-dump"));
    assert_eq!(folder.logs.len(), 4);
    assert_eq!(logs(&folder), logs(&read(fixture("1.23.0-forms/cluster-info-dump.txt"))));
}

#[test]
fn a_cut_archive_gives_what_came_before_the_cut_and_a_loss() {
    let archive = tar(&[("a", pod("a").as_bytes()), ("b", items(&clean()).concat().as_bytes())]);
    for whole in [gzip(&archive), archive] {
        let dump = read(&whole[..whole.len() / 2]);
        assert!(names(&dump).contains(&"a"));
        assert!(dump.losses.contains(&Loss::default()), "{:?}", dump.warnings);
    }
    let archive = zip(&[("a", pod("a").as_bytes())]);
    check_refused(&archive[..archive.len() / 2], "dump:1: cannot read on from here");
}
