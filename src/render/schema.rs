//! The JSON Schemas of the outputs, generated from their types.

use std::io::{self, Write};

use schemars::generate::SchemaSettings;

use crate::report::Report;
use crate::timeline::Timeline;

/// An output that has a schema.
#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
pub enum Output {
    /// What `explain` and `wait` print
    #[default]
    Report,
    /// What `timeline` prints
    Timeline,
}

pub fn write(out: &mut dyn Write, output: Output) -> io::Result<()> {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let schema = match output {
        Output::Report => generator.into_root_schema_for::<Report>(),
        Output::Timeline => generator.into_root_schema_for::<Timeline>(),
    };
    super::json::write(out, &schema)
}
