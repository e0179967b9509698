//! Rules with their options spelt out, for a client that offers a choice of them.

use std::collections::BTreeMap;

use morris_game::Rules;
use serde::Serialize;

/// The rules that were asked about, and the presets.
#[derive(Serialize)]
pub(crate) struct RuleSets {
    #[serde(flatten)]
    chosen: RuleSet,
    presets: Vec<RuleSet>,
}

#[derive(Serialize)]
struct RuleSet {
    rules: String,
    options: BTreeMap<&'static str, String>,
}

impl RuleSets {
    pub(crate) fn new(chosen: Rules) -> Self {
        let presets = Rules::presets().map(|(_, rules)| RuleSet::new(rules)).collect();
        Self { chosen: RuleSet::new(chosen), presets }
    }
}

impl RuleSet {
    fn new(rules: Rules) -> Self {
        Self { rules: rules.to_string(), options: rules.settings().collect() }
    }
}
