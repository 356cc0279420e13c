//! The JSON Schema of the report, generated from its types.

use std::io::{self, Write};

use schemars::generate::SchemaSettings;

use crate::report::Report;

pub fn write(out: &mut dyn Write) -> io::Result<()> {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    super::json::write(out, &generator.into_root_schema_for::<Report>())
}
