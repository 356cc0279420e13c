//! Flags, subcommands and exit codes. This layer only wires the others together.

mod args;
mod check;
mod cluster;
mod console;
mod exit;
mod explain;
mod inputs;
mod manual;
mod moment;
mod not_found;
mod redact;
mod rules;
mod save;
mod selection;
mod timeline;
mod trial;
mod wait;
mod why;

use std::process::ExitCode;

use self::args::{Action, Cli, definition};
use self::console::Console;
use self::exit::Exit;

/// Runs the `kdiag` command with this process's arguments and standard streams.
pub fn run() -> ExitCode {
    if console::is_called("kubectl_complete-kdiag") {
        let console = Console::new(clap::ColorChoice::Never);
        return manual::complete_for_kubectl(definition(manual::NAME), console)
            .unwrap_or(Exit::Trouble)
            .into();
    }
    let cli = match Cli::from_process() {
        Ok(cli) => cli,
        Err(error) => return console::usage(&error).into(),
    };
    let console = Console::new(cli.color);
    let outcome = match cli.command {
        Action::Why(args) => why::run(args, console),
        Action::Capture(args) => why::capture(args, console),
        Action::Explain(args) => explain::run(args, console),
        Action::Wait(args) => wait::run(args, console),
        Action::Timeline(args) => timeline::run(args, console),
        Action::Rules(args) => rules::run(args, console),
        Action::Check(args) => check::run(args, console),
        Action::Redact(args) => redact::run(args, console),
        Action::Schema { output } => {
            console.plain(|out| crate::render::schema::write(out, output)).map(|()| Exit::Success)
        }
        Action::Completions(args) => manual::completions(args, definition(manual::NAME), console),
        Action::Man(args) => manual::man(args, definition(manual::NAME), console),
    };
    let exit = outcome.unwrap_or_else(|error| {
        console.error(&error);
        if error.is::<cluster::Interrupted>() { Exit::Interrupted } else { Exit::Trouble }
    });
    exit.into()
}
