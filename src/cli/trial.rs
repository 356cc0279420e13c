//! The flags that name a request to send.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::moment::duration;
use crate::capture::{Header, TestRequest};

#[derive(clap::Args)]
#[command(next_help_heading = "Sending a request")]
pub struct Trial {
    /// Send a GET through curl, which wakes an idle service, and follow it to the hop that fails
    #[arg(long = "try", value_name = "PATH")]
    path: Option<Option<String>>,
    /// A header for that request, such as a credential; @FILE has one on each line
    #[arg(long, value_name = "NAME: VALUE", requires = "path")]
    header: Vec<String>,
    /// How long all its steps may take, a start from zero included
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = duration)]
    #[arg(requires = "path")]
    try_timeout: Duration,
}

/// The path and the headers may hold credentials.
impl std::fmt::Debug for Trial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trial").finish_non_exhaustive()
    }
}

impl Trial {
    /// Builds the request from the flags. No error repeats the path or a header, which may hold
    /// credentials.
    pub fn request(&self) -> Result<Option<TestRequest>> {
        let Some(path) = self.path.clone() else { return Ok(None) };
        ensure!(
            path.as_ref().is_none_or(|path| path.starts_with('/')),
            "the path after --try must start with `/`\nhelp: the service's name goes before --try"
        );
        ensure!(
            !path.iter().flat_map(|path| path.chars()).any(|c| c.is_whitespace() || c.is_control()),
            "the path after --try has a space or a control character\nhelp: write a space as %20"
        );
        let mut headers = Vec::new();
        for given in &self.header {
            let Some(file) = given.strip_prefix('@') else {
                headers.push(Header::parse(given).context("--header must be `NAME: VALUE`")?);
                continue;
            };
            let text =
                std::fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
            let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
            for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
                let header = Header::parse(line.trim());
                headers.push(
                    header
                        .with_context(|| format!("{file}:{number}: this is not `NAME: VALUE`"))?,
                );
            }
        }
        Ok(Some(TestRequest { path, headers, time_limit: self.try_timeout }))
    }
}
