//! The definition of the command line, from which help, completions and man pages all come.

use std::ffi::OsString;
use std::path::Path;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::console::{is_plugin, program};
use super::inputs::stdin_has_input;
use super::{check, explain, manual, redact, rules, timeline, wait, why};
use crate::input::capture_command;
use crate::pattern::pattern;

const CHECK_HELP: &str = "\
The expectation of `dump.yaml` is `dump.yaml.expect.yaml`. A folder with such a file beside it,
even an empty one, is read as one dump.

Exit codes:
  0  every dump meets its expectation, or --update wrote it
  1  a dump differs from its expectation, or has none
  2  no dump was found, a file cannot be used, or an expectation has lost its dump";

/// Tells you why a Knative Service is not ready
#[derive(Debug, Parser)]
#[command(name = "kdiag", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Action,
    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub enum Action {
    /// Ask the cluster, through kubectl, and find the root cause
    Why(why::Args),
    /// Find the root cause in a dump, and the message that Knative should have shown
    Explain(explain::Args),
    /// Wait until a deploy serves, or has failed
    Wait(wait::Args),
    /// Tell what happened in which order, from a dump, snapshots or watch streams
    Timeline(timeline::Args),
    /// List the finding codes, or explain one
    Rules(rules::Args),
    /// Compare dumps with the expectation files beside them
    #[command(after_help = CHECK_HELP)]
    Check(check::Args),
    /// Ask the cluster, and write one masked file to share or to commit
    #[command(after_help = redact::NOT_COVERED)]
    Capture(why::CaptureArgs),
    /// Cut a dump down to what kdiag reads, to share or to commit
    #[command(after_help = redact::NOT_COVERED)]
    Redact(redact::Args),
    /// Print the JSON Schema of `-o json`
    Schema {
        /// The command whose JSON the schema describes
        #[arg(default_value = "report")]
        output: crate::render::schema::Output,
    },
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

impl Cli {
    /// Parses the command line. Without a subcommand, it runs `explain` if there is input, and
    /// `why` if kubectl has started it as a plugin.
    pub fn from_process() -> Result<Self, clap::Error> {
        let (command, mut args) = (definition(program()), std::env::args_os().collect::<Vec<_>>());
        let given = args.get(1..).unwrap_or_default();
        // Only the one global flag can come before a subcommand.
        let after_color = match given.first().and_then(|it| it.to_str()) {
            Some("--color") => 2,
            Some(flag) if flag.starts_with("--color=") => 1,
            _ => 0,
        };
        let is_explicit = given.get(after_color).is_some_and(|first| {
            command.find_subcommand(first).is_some()
                || ["help", "-h", "--help", "-V", "--version"].iter().any(|own| first == own)
        });
        // A mere word that names no file is more likely a misspelt subcommand.
        let is_input = |it: &OsString| {
            Path::new(it).exists() || it.to_string_lossy().contains(['.', '/', '-'])
        };
        let starts_with_name =
            given.first().is_some_and(|first| !first.to_string_lossy().starts_with('-'));
        let implied = if is_explicit {
            None
        } else if is_plugin() && !names_a_file(given) && (starts_with_name || !stdin_has_input()) {
            Some("why")
        } else {
            given.first().map_or_else(stdin_has_input, is_input).then_some("explain")
        };
        if let Some(subcommand) = implied {
            args.insert(args.len().min(1), subcommand.into());
        }
        Self::from_arg_matches(&command.try_get_matches_from(args)?)
    }
}

pub fn definition(program: &str) -> clap::Command {
    let capture = capture_command(&format!("{program} explain"));
    let epilogue = format!(
        "\
Examples:
  Ask the cluster why a service is not ready:
    {program} why cart -n shop
  Explain a dump of the current namespace:
    {capture}
  Explain one service in a saved dump, a folder or a support bundle:
    {program} explain dump.yaml -n shop --service cart
  Put the cause on the page of a GitHub Actions job:
    {program} explain dump.yaml -o markdown >> \"$GITHUB_STEP_SUMMARY\"

Exit codes of why and explain:
  0  every service is healthy or progressing
  1  a service is failed or degraded; --fail-on moves this line
  2  a usage error, or input that cannot be read or holds nothing to explain
  3  the dump cannot tell for some service, and none gives 1"
    );
    Cli::command()
        .bin_name(program.to_owned())
        .after_help(&epilogue)
        .mut_subcommand("why", |why| why.after_help(&epilogue))
        .mut_subcommand("explain", |explain| explain.after_help(&epilogue))
        .mut_subcommand("wait", |it| {
            it.after_help(format!(
                "Examples:\n  {}\n\n{}",
                wait::examples(program),
                wait::EXIT_CODES
            ))
        })
}

/// Whether one of the arguments of `kubectl kdiag` is a dump, and not the name of a service.
fn names_a_file(words: &[OsString]) -> bool {
    const FLAGS_WITH_PATHS: [&str; 7] =
        ["--kubeconfig", "--kubectl", "--context", "--as", "--save", "--try", "--header"];
    let is_value = |at: usize| at > 0 && FLAGS_WITH_PATHS.iter().any(|flag| words[at - 1] == *flag);
    let mut positional = words.iter().enumerate().filter(|(at, _)| !is_value(*at));
    positional.any(|(_, word)| is_dump(&word.to_string_lossy()))
}

/// A service can be `shop/cart` or a URL, and a bare word can be a service as well as a folder.
fn is_dump(word: &str) -> bool {
    if word.starts_with('-') {
        return word == "-";
    }
    let path = Path::new(word);
    let looks_like_a_path =
        pattern!(r"^[./]|\\|\.(?:ya?ml|json|txt|log|gz|tgz|tar|zip)$").fits(word);
    looks_like_a_path || path.is_file() || (path.is_dir() && word.contains(['.', '/']))
}
