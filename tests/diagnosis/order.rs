//! Properties over any capture. They are seeded, so every run tries the same cases.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, RngSeed};

use crate::cluster::{Cluster, names};

static CLUSTERS: LazyLock<Vec<Cluster>> =
    LazyLock::new(|| names().iter().map(|name| Cluster::of(name)).collect());

/// A capture, and some of its objects in any order.
fn picks(is_whole: bool) -> impl Strategy<Value = (usize, Vec<usize>)> {
    (0..CLUSTERS.len()).prop_flat_map(move |at| {
        let count = CLUSTERS[at].items.len();
        let least = if is_whole { count } else { count.div_ceil(2) };
        (Just(at), subsequence((0..count).collect::<Vec<_>>(), least..=count).prop_shuffle())
    })
}

fn picked(at: usize, order: &[usize]) -> Cluster {
    let mut cluster = CLUSTERS[at].clone();
    cluster.items = order.iter().map(|item| CLUSTERS[at].items[*item].clone()).collect();
    cluster
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(14157), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_order_of_objects_never_changes_the_report((at, order) in picks(true)) {
        prop_assert_eq!(picked(at, &order).json(), CLUSTERS[at].json());
    }

    #[test]
    fn any_subset_gives_a_report_that_holds_together((at, order) in picks(false)) {
        let cluster = picked(at, &order);
        for service in cluster.json()["services"].as_array().unwrap() {
            let (state, cause) = (service["state"].as_str().unwrap(), &service["cause"]);
            let is_broken = ["failed", "degraded"].contains(&state);
            prop_assert_eq!(is_broken, cause["severity"] == "error", "{}", cluster.text());
            prop_assert!(state != "healthy" || cause.is_null());
            prop_assert!(cause.is_null() || (cause["help"][0].is_string() && cause["evidence"][0].is_object()));
        }
    }
}
