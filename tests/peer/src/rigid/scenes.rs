//! Three scenes for any rigid-body engine, at 60 ticks a second with sleeping off. Lengths are in metres, and y is up.

pub const TICK_RATE: u32 = 60;
pub const FRICTION: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Form {
    Ball { radius: f32 },
    Cuboid { half: [f32; 3] },
    Capsule { radius: f32, half_length: f32 },
}

pub struct Prop {
    pub form: Form,
    pub position: [f32; 3],
    pub is_fixed: bool,
}

const CUBE: Form = Form::Cuboid { half: [0.5; 3] };
const GROUND: Prop = wall([0.0, -1.0, 0.0], [30.0, 1.0, 30.0]);

const fn wall(position: [f32; 3], half: [f32; 3]) -> Prop {
    Prop { form: Form::Cuboid { half }, position, is_fixed: true }
}

/// 210 cubes of 1 m, 20 in the lowest row. The last is the top one.
pub fn pyramid() -> Vec<Prop> {
    let places = (0..20_u8).flat_map(|row| (row..20).map(move |end| (f32::from(row), f32::from(end))));
    let cube = |(row, end): (f32, f32)| Prop {
        form: CUBE,
        position: [end - row / 2.0 - 10.0, row + 0.5, 0.0],
        is_fixed: false,
    };
    [GROUND].into_iter().chain(places.map(cube)).collect()
}

/// Balls, cubes and capsules in turn, which fall into a pen from layers of `side` by `side`.
pub fn pen(side: u16, count: u16) -> Vec<Prop> {
    let reach = f32::from(side) * 0.8 + 1.0;
    let mut props = vec![GROUND];
    for at in [-reach, reach] {
        props.extend([wall([at, 10.0, 0.0], [0.5, 10.0, reach]), wall([0.0, 10.0, at], [reach, 10.0, 0.5])]);
    }
    let forms = [Form::Ball { radius: 0.5 }, CUBE, Form::Capsule { radius: 0.3, half_length: 0.3 }];
    props.extend((0..count).zip(forms.into_iter().cycle()).map(|(index, form)| {
        let layer = index / (side * side);
        let place = |cell: u16| f32::from(cell % side) * 1.4 - f32::from(side - 1) * 0.7 + f32::from(layer % 2) * 0.3;
        Prop { form, position: [place(index), 1.0 + f32::from(layer) * 1.5, place(index / side)], is_fixed: false }
    }));
    props
}

/// What is timed. Saving and restoring go through bytes.
pub trait Engine: Sized {
    fn new(props: &[Prop]) -> Self;
    fn step(&mut self);
    fn save(&self) -> Vec<u8>;
    fn restore(bytes: &[u8]) -> Self;
    /// Of the highest dynamic body's centre, in m.
    fn top(&self) -> f32;
    /// Pairs of shapes that touch.
    fn contacts(&self) -> usize;
}
