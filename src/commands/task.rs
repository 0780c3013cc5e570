//! `narabe task`: what a node of a Ray cluster runs. It is hidden, and no part of the interface.

pub(crate) fn run() -> anyhow::Result<()> {
    narabe_dispatch::serve_task().map_err(anyhow::Error::from_boxed)
}
