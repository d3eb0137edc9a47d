//! Reads what a hit or a failed save can do, beyond damage and effects.

use super::grammar::{Node, Pair, Rule};
use super::value::{self, Read};
use super::{effect, feature, number};
use crate::content::{Effect, Modified, Rider, RiderKind};
use crate::diagnostic::Code;

pub(super) fn read(pair: &Pair) -> Read<Rider> {
    let mut parts = pair.clone().into_inner();
    let part = value::required(parts.find(|part| part.as_rule() != Rule::on_self), pair)?;
    let mut circumstance = effect::circumstance_in(pair);
    let kind = match part.as_rule() {
        Rule::damage => {
            let mut damage = feature::damage(&part)?;
            circumstance = damage.circumstance.take();
            RiderKind::Damage(damage)
        }
        Rule::drain => drain(&part)?,
        Rule::leech => leech(&part)?,
        Rule::temp => RiderKind::Temp(feature::formula(&part)?, number::terms(&part)?),
        Rule::heal => RiderKind::Heal(feature::formula(&part)?, number::terms(&part)?),
        Rule::heal_all => RiderKind::HealAll,
        Rule::ends => RiderKind::Ends(part.children(Rule::ended).map(|name| name.word().text).collect()),
        Rule::frees => RiderKind::Frees(value::required(part.child(Rule::ended), pair)?.word().text),
        _ => match part.as_str().to_ascii_lowercase().as_str() {
            "drops" => RiderKind::Drops,
            "dispels" => RiderKind::Dispels,
            "dies" => RiderKind::Dies,
            "stabilizes" => RiderKind::Stabilizes,
            "revives" => RiderKind::Revives,
            _ => RiderKind::Splits,
        },
    };
    Ok(Rider { circumstance, ..Rider::new(kind, pair.has(Rule::on_self)) })
}

fn drain(pair: &Pair) -> Read<RiderKind> {
    let figure = pair.named(Rule::bonus_name).filter(|&figure| Effect::drain(figure).is_some());
    match figure {
        Some(figure) if pair.has(Rule::formula) => Ok(RiderKind::Drain(figure, feature::formula(pair)?)),
        Some(Modified::Hp) => {
            let damage_type = pair.child(Rule::word).map(|word| feature::damage_type(&word));
            Ok(RiderKind::DrainByDamage(damage_type.transpose()?))
        }
        _ => Err(value::not_a(Code::InvalidValue, &value::raw(pair), "something that can be drained")
            .help("Write it like `drain hp`, `drain hp necrotic`, `drain str 1d4` or `drain ac 1`.")),
    }
}

fn leech(pair: &Pair) -> Read<RiderKind> {
    let (halves, types): (Vec<_>, Vec<_>) =
        pair.children(Rule::word).partition(|word| word.as_str().eq_ignore_ascii_case("half"));
    let damage_type = types.first().map(feature::damage_type).transpose()?;
    Ok(RiderKind::Leech { damage_type, is_halved: !halves.is_empty() })
}
