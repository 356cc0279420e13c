//! What the scheduler says of a pod that no node can take: one clause for each kind of node.

use super::signature::HelpCommand::{Cluster, Here};
use super::signature::{Signature, Table, row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exclusion {
    Gate,
    /// The nodes are full.
    Room,
    Claim,
    Placement,
    /// The control plane is tainted in every cluster, so this counts only if it is the only reason.
    ControlPlane,
}

/// The message without the attempts to make room, which say nothing new.
pub fn verdict(message: &str) -> &str {
    let tails = [" preemption: ", " no new claims to deallocate", ". not found"];
    let head = tails
        .iter()
        .fold(message, |rest, tail| rest.split_once(tail).map_or(rest, |(head, _)| head));
    head.trim_end_matches(['.', ',', ' '])
}

/// The row of each clause, in the order of the table.
pub fn obstacles(verdict: &str) -> Vec<&'static Signature<Exclusion>> {
    let clauses: Vec<_> = verdict.split(", ").filter_map(|clause| CLAUSES.find(clause)).collect();
    let is_found = |row: &&Signature<Exclusion>| clauses.iter().any(|it| std::ptr::eq(*it, *row));
    let mut rows: Vec<_> = CLAUSES.0.iter().filter(is_found).collect();
    if rows.len() > 1 {
        rows.retain(|row| row.meaning != Exclusion::ControlPlane);
    }
    rows
}

/// The resources that the nodes are short of.
pub fn shortages(verdict: &str) -> Vec<&str> {
    let short =
        verdict.split("Insufficient ").skip(1).filter_map(|rest| rest.split([',', ' ']).next());
    short.map(|row| row.trim_end_matches('.')).collect()
}

/// The reasons for which the scheduler rules a node out.
pub static CLAUSES: Table<Exclusion> = Table(&[
    row(Exclusion::Gate, &["scheduling gates"])
        .says("a scheduling gate holds its pod back{gates}")
        .shared("a scheduling gate holds pods back{gates}")
        .help(
            "find out why the controller that owns the gate, such as a queueing system, does not \
             admit the pod",
        )
        .examples(&["Scheduling is blocked due to non-empty scheduling gates"]),
    row(Exclusion::Room, &["insufficient"])
        .says("no node has enough {short} for its pod")
        .help(
            "ask for less {short} in {container.resources}, or add a node that has it; see what \
             the nodes have left",
        )
        .run(Cluster("describe nodes"))
        .examples(&["0/3 nodes are available: 3 Insufficient cpu"]),
    row(Exclusion::Claim, &["persistentvolume*", "volume node affinity"])
        .says("its PersistentVolumeClaim is not usable")
        .help("create the claim, or correct its storage class so that it binds")
        .run(Here("describe persistentvolumeclaims"))
        .examples(&[
            "pod has unbound immediate PersistentVolumeClaims",
            "1 node(s) had volume node affinity conflict",
        ]),
    row(Exclusion::Placement, &["node selector", "match pod's node"])
        .says_of_many("no usable node matches {selector}")
        .help("correct {pod.nodeSelector} or the affinity, or label a node to match")
        .run(Cluster("get nodes --show-labels"))
        .examples(&[
            "3 node(s) didn't match node selector",
            "3 node(s) didn't match Pod's node affinity/selector",
        ]),
    row(Exclusion::Placement, &["affinity rules", "topology spread"])
        .says("its placement rules leave no node")
        .help("relax {pod.affinity} or `topologySpreadConstraints`, or add nodes")
        .examples(&[
            "2 node(s) didn't match pod anti-affinity rules",
            "2 node(s) didn't match pod topology spread constraints",
        ]),
    row(Exclusion::Room, &["too many pods"])
        .says("the nodes cannot hold more pods")
        .help("add nodes, or remove pods")
        .examples(&["1 Too many pods"]),
    row(Exclusion::Placement, &["were unschedulable"])
        .says_of_many("the nodes are cordoned")
        .help("uncordon a node; see which are cordoned")
        .run(Cluster("get nodes"))
        .examples(&["2 node(s) were unschedulable"]),
    row(Exclusion::Placement, &["{node.kubernetes.io/"])
        .says_of_many("the nodes are not ready")
        .help("repair the nodes; see their state")
        .run(Cluster("get nodes"))
        .examples(&["1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }"]),
    row(Exclusion::ControlPlane, &["{node-role.kubernetes.io/"])
        .says("it does not tolerate the nodes' taints")
        .help("add a worker node, or a toleration to {pod.new.tolerations}")
        .run(Cluster("describe nodes"))
        .examples(&["1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }"]),
    row(Exclusion::Placement, &["taint*"])
        .says("it does not tolerate the nodes' taints")
        .shared("the nodes' taints are not tolerated")
        .help("if it is meant for the tainted nodes, add a toleration to {pod.new.tolerations}")
        .run(Cluster("describe nodes"))
        .examples(&["2 node(s) had untolerated taint {gpu: true}"]),
]);
