//! Jobs and reports as JSON, for a worker that shares no memory with its session.
//!
//! Generic code is compiled where it is used. The site compiles this crate for size and its host
//! for speed, so serde's code for all these types is far smaller here.

use super::job::{Job, JobReport};

impl Job {
    /// The job as text. A record to export can be too large for that.
    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    /// Reads what [`Job::to_json`] wrote.
    pub fn from_json(text: &str) -> serde_json::Result<Job> {
        serde_json::from_str(text)
    }
}

impl JobReport {
    /// The report as text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report holds only what JSON can")
    }

    /// Reads what [`JobReport::to_json`] wrote.
    pub fn from_json(text: &str) -> serde_json::Result<JobReport> {
        serde_json::from_str(text)
    }
}
