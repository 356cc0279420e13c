//! The components of an InferenceService.

/// A component of an InferenceService.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Predictor,
    Transformer,
    Explainer,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Predictor, Self::Transformer, Self::Explainer];

    pub fn name(self) -> &'static str {
        match self {
            Self::Predictor => "predictor",
            Self::Transformer => "transformer",
            Self::Explainer => "explainer",
        }
    }
}
