//! A [`Value`] sorts its keys, but Foundry goes by the order of an item's activities. So each is given its place.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub const PLACE: &str = "place in the file";

pub struct Ordered(pub Value);

#[derive(Clone, Copy)]
struct Reader {
    numbers_its_members: bool,
}

impl<'de> Deserialize<'de> for Ordered {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Reader { numbers_its_members: false }.deserialize(source).map(Self)
    }
}

impl<'de> DeserializeSeed<'de> for Reader {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        source.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E: Error>(self, value: $kind) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Reader {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut all = Vec::new();
        while let Some(Ordered(value)) = source.next_element()? {
            all.push(value);
        }
        Ok(all.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut all = Map::new();
        while let Some(key) = source.next_key::<String>()? {
            let mut value = source.next_value_seed(Self { numbers_its_members: key == "activities" })?;
            if let Some(member) = value.as_object_mut().filter(|_| self.numbers_its_members) {
                member.entry(PLACE).or_insert(all.len().into());
            }
            all.insert(key, value);
        }
        Ok(all.into())
    }
}
