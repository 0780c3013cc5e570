//! Runs a program's tasks on the nodes of a Ray cluster.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! Ray has no Rust client, so a small Python program, `bridge.py`, stands between. [`Cluster::run`]
//! sends the running program along with each [`ClusterTask`]. A node starts it as `PROGRAM task`, and the
//! program then calls [`serve_task`]. Ray runs a task again if its worker dies, and hands back one
//! result for each. Nodes write nothing that lasts, so nothing can count twice.

mod connection;
mod node;

pub use connection::{Cluster, ClusterError, ClusterTask};
pub use node::serve_task;
