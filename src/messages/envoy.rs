//! The response flags in Envoy's access log.

/// What a flag says of a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// A hop has failed.
    Failure,
    /// The gateway has turned the request away.
    Denial,
    /// The client has gone.
    HangUp,
}

#[derive(Debug)]
pub struct Flag {
    pub code: &'static str,
    pub effect: Effect,
    pub meaning: &'static str,
}

const fn flag(code: &'static str, effect: Effect, meaning: &'static str) -> Flag {
    Flag { code, effect, meaning }
}

/// The flags, the most informative first. Flags that only describe a request, such as that of an
/// injected delay, have no row.
static FLAGS: &[Flag] = &[
    flag("NR", Effect::Failure, "the gateway has no route for the host"),
    flag("NC", Effect::Failure, "the gateway does not know the route's backend"),
    flag("UH", Effect::Failure, "the gateway knows no healthy backend"),
    flag("DF", Effect::Failure, "the gateway cannot look up the backend's name"),
    flag("UF", Effect::Failure, "the gateway cannot connect to the backend"),
    flag("UO", Effect::Failure, "the gateway's circuit breaker is open"),
    flag("UC", Effect::Failure, "the backend closed the connection"),
    flag("UR", Effect::Failure, "the backend reset the request"),
    flag("UPE", Effect::Failure, "the backend's answer is not valid HTTP"),
    flag("UT", Effect::Failure, "the gateway's timeout ended the request"),
    flag("SI", Effect::Failure, "the gateway ended a stream that was idle"),
    flag("UMSDR", Effect::Failure, "the gateway's longest time for a stream ran out"),
    flag("DT", Effect::Failure, "the gateway's longest time for a connection ran out"),
    flag("LR", Effect::Failure, "the gateway reset the connection"),
    flag("URX", Effect::Failure, "the gateway has used up its retries"),
    flag("OM", Effect::Failure, "the gateway is overloaded"),
    flag("DO", Effect::Failure, "the gateway drops requests under load"),
    flag("NFCF", Effect::Failure, "the gateway lacks the configuration of a filter"),
    flag("FI", Effect::Failure, "the gateway has injected a fault"),
    flag("RLSE", Effect::Failure, "the gateway's rate limit service fails"),
    flag("UAEX", Effect::Denial, "the gateway's external authorization denied it"),
    flag("RL", Effect::Denial, "the gateway's rate limit denied it"),
    flag("DPE", Effect::Denial, "the client's request is not valid HTTP"),
    flag("IH", Effect::Denial, "a header of the request is not valid"),
    flag("DC", Effect::HangUp, "the client hung up"),
    flag("DR", Effect::HangUp, "the client reset the request"),
];

/// The most informative flag of those that Envoy has joined by commas, in no fixed order.
pub fn main_flag(flags: &str) -> Option<&'static Flag> {
    if flags.is_empty() {
        return None;
    }
    FLAGS.iter().find(|flag| flags.split(',').any(|code| code.eq_ignore_ascii_case(flag.code)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_flags_does_not_matter() {
        for flags in ["UF,URX", "URX,UF", "DC,DI,uf"] {
            assert_eq!(main_flag(flags).map(|flag| flag.code), Some("UF"));
        }
        assert!(main_flag("DI").is_none());
    }
}
