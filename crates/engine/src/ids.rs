use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($number:ty)) => {
        $(#[$doc])*
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
            TS,
        )]
        #[serde(transparent)]
        pub struct $name(pub $number);

        impl $name {
            /// Its position in the list that it counts.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A team whose seats share secrets; counts [`About::sides`](crate::About::sides).
    Side(u8)
}
id! {
    /// One command, held by a person or a bot; counts [`About::seats`](crate::About::seats).
    Seat(u8)
}
id! {
    /// Something that moves: a figure, a gun, a unit, a marker.
    PieceId(u16)
}
id! {
    /// Something fixed that can change or be aimed at: a door, a ladder, a flag.
    FeatureId(u32)
}
id! {
    /// One asking of one question. A game never gives a seat the same id twice, so an order that
    /// is late or repeated is known by it, whatever the other seats have done meanwhile.
    PromptId(u32)
}
id! {
    /// A declared rule; counts [`About::rules`](crate::About::rules).
    RuleId(u16)
}
