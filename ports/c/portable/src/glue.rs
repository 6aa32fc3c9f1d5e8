//! Writes each function of lockball.h as a call into the module, and for each struct the function that moves it
//! between the host's layout and WebAssembly's. `calls.c` has what they use.

mod lists;

use std::path::Path;

use anyhow::Result;
use cbindgen::Bindings;
use cbindgen::ir::{ConstExpr, Function, IntKind, ItemContainer, Literal, PrimitiveType, Struct, Type};

pub fn generate(port: &Path, by_hand: &str) -> Result<String> {
    let header = &Header(cbindgen::Builder::new().with_src(port.join("src/lib.rs")).generate()?);
    let is_by_hand = |function: &Function| by_hand.contains(&format!("{}(", function.path));
    // What is behind a feature needs an operating system.
    let functions = header.0.functions.iter().filter(|function| function.cfg.is_none() && !is_by_hand(function));
    let mut glue: String = functions.map(|function| header.function(function)).collect();
    // A struct follows those that it holds, so this order meets every use of a mover before the mover.
    for item in header.structs().rev() {
        let call = format!("move_{}(", item.export_name);
        if glue.contains(&call) || by_hand.contains(&call) {
            glue.insert_str(0, &header.mover(item));
        }
    }
    Ok(glue)
}

struct Header(Bindings);

/// In WebAssembly, in bytes.
struct Layout {
    size: u32,
    alignment: u32,
}

/// The C that passes one argument: statements before the call, the value, and statements after it has succeeded.
#[derive(Default)]
struct Passing {
    before: String,
    value: String,
    after: String,
}

impl Header {
    fn structs(&self) -> impl DoubleEndedIterator<Item = &Struct> {
        self.0.items.iter().filter_map(|item| match item {
            ItemContainer::Struct(item) if item.cfg.is_none() => Some(item),
            _ => None,
        })
    }

    fn as_struct(&self, ty: &Type) -> Option<&Struct> {
        self.structs().find(|item| matches!(ty, Type::Path(path) if path.name() == item.export_name))
    }

    /// What a `typedef` stands for, or else the type itself.
    fn resolved<'a>(&'a self, ty: &'a Type) -> &'a Type {
        let aliased = self.0.items.iter().find_map(|item| match (item, ty) {
            (ItemContainer::Typedef(alias), Type::Path(path)) if alias.export_name == path.name() => {
                Some(&alias.aliased)
            }
            _ => None,
        });
        aliased.unwrap_or(ty)
    }

    fn is_handle(&self, ty: &Type) -> bool {
        let Type::Path(path) = ty else { return false };
        self.0
            .items
            .iter()
            .any(|item| matches!(item, ItemContainer::OpaqueItem(item) if item.export_name == path.name()))
    }

    /// Such a type is the same everywhere, so the module can use the caller's own.
    fn is_bytes(&self, ty: &Type) -> bool {
        match (ty, self.as_struct(ty)) {
            (_, Some(item)) => self.is_bytes_only(item),
            (Type::Array(item, _), _) => self.is_bytes(item),
            _ => self.layout(ty).size == 1 && *ty != Type::Primitive(PrimitiveType::Bool),
        }
    }

    fn is_bytes_only(&self, item: &Struct) -> bool {
        item.fields.iter().all(|field| field.name == "opaque" || self.is_bytes(&field.ty))
    }

    fn count(&self, length: &ConstExpr) -> u32 {
        let constant = self.0.constants.iter().find(|constant| constant.export_name == length.as_str());
        let digits = match constant.map(|constant| &constant.value) {
            Some(Literal::Expr(digits)) => digits,
            _ => length.as_str(),
        };
        digits.parse().expect("an array's length is a plain number")
    }

    fn layout(&self, ty: &Type) -> Layout {
        let size = match self.resolved(ty) {
            _ if self.as_struct(ty).is_some() => return self.offsets(self.as_struct(ty).unwrap()).1,
            Type::Array(item, length) => {
                let item = self.layout(item);
                return Layout { size: item.size * self.count(length), ..item };
            }
            Type::Primitive(PrimitiveType::Void | PrimitiveType::Bool | PrimitiveType::Char) => 1,
            Type::Primitive(PrimitiveType::Integer { kind: IntKind::B8, .. }) => 1,
            Type::Primitive(PrimitiveType::Integer { kind: IntKind::B16, .. }) => 2,
            Type::Primitive(PrimitiveType::Integer { kind: IntKind::B64, .. } | PrimitiveType::Double) => 8,
            _ => 4,
        };
        Layout { size, alignment: size }
    }

    fn offsets(&self, item: &Struct) -> (Vec<u32>, Layout) {
        let (mut offsets, mut end, mut alignment) = (Vec::new(), 0_u32, 1);
        for field in item.fields.iter().map(|field| self.layout(&field.ty)) {
            let offset = end.next_multiple_of(field.alignment);
            offsets.push(offset);
            (end, alignment) = (offset + field.size, alignment.max(field.alignment));
        }
        (offsets, Layout { size: end.next_multiple_of(alignment), alignment })
    }

    fn mover(&self, item: &Struct) -> String {
        let (name, (offsets, Layout { size, .. })) = (&item.export_name, self.offsets(item));
        let fields = item.fields.iter().zip(offsets).map(|(field, offset)| match &field.name[..] {
            "size" if offset == 0 => "    if (way == OUT) it->size = (u32)sizeof *it;\n".into(),
            "fields" => format!("    move_fields(call, at + {offset}, it->fields, it->field_count);\n"),
            "field_count" => String::new(),
            name => {
                format!("    {}\n", self.moving(&field.ty, "way", &format!("at + {offset}"), &format!("it->{name}")))
            }
        });
        let signature = format!("static void move_{name}(Call *call, Way way, u32 at, {name} *it)");
        format!("enum {{ {name}_BYTES = {size} }};\n{signature} {{\n{}}}\n\n", fields.collect::<String>())
    }

    /// The statement that moves the host's `place` to or from the module's address `at`.
    fn moving(&self, ty: &Type, way: &str, at: &str, place: &str) -> String {
        let size = self.layout(ty).size;
        match ty {
            _ if self.is_bytes(ty) => format!("move_bytes(call, {way}, {at}, (void *)&{place}, {size});"),
            _ if self.as_struct(ty).is_some() => format!("move_{}(call, {way}, {at}, (void *)&{place});", c_type(ty)),
            Type::Array(item, length) => {
                let (count, index) = (self.count(length), format!("i{}", place.len()));
                let item =
                    self.moving(item, way, &format!("{at} + {index} * {}", size / count), &format!("{place}[{index}]"));
                format!("for (u32 {index} = 0; {index} < {count}; {index}++) {{ {item} }}")
            }
            Type::Ptr { ty, .. } if self.is_handle(ty) => {
                format!("if ({way} == OUT) {place} = handle_out(call, {at}, {});", c_type(ty) == "LockballGame")
            }
            // The module only learns whether there is a callback, and `own_game.c` makes the call.
            Type::FuncPtr { .. } => format!("store32(MEMORY(call), {at}, {place} != NULL);"),
            Type::Ptr { .. } if place.ends_with("_state") => format!("{place} = pointer_out(call, {at});"),
            Type::Ptr { .. } => {
                let Passing { before, value, .. } = self.passing(ty, "field", place);
                format!("{{ {before} store32(MEMORY(call), {at}, {value}); }}")
            }
            _ => format!("move_number(call, {way}, {at}, (void *)&{place}, sizeof {place}, {size});"),
        }
    }

    fn passing(&self, ty: &Type, name: &str, place: &str) -> Passing {
        let value = match ty {
            Type::Ptr { ty, .. } if self.is_handle(ty) => match &c_type(ty)[..] {
                "LockballGame" => format!("game_in(call, {place})"),
                "LockballSimulation" => format!("lend(call, ARENA, {place})"),
                "LockballLevel" => format!("level_in(call, {place})"),
                "LockballSession" | "LockballNetwork" => format!("borrower_in(call, {place})"),
                _ => format!("map_next(call, {place})"),
            },
            Type::Ptr { ty, .. } if self.is_bytes(ty) => match name {
                "memory" => format!("memory_in(call, {place})"),
                "arena" | "arenas" => format!("lend(call, ARENA, {place})"),
                "history" | "storage" => format!("lend(call, STORAGE, {place})"),
                _ => format!("map_next(call, {place})"),
            },
            Type::Ptr { ty, is_const, .. } => return self.passing_a_copy(ty, *is_const, name, place),
            // WebAssembly passes a struct of several fields by its address.
            _ if self.as_struct(ty).is_some() => return self.passing_a_copy(ty, true, name, &format!("&{place}")),
            Type::Primitive(PrimitiveType::Integer { kind: IntKind::Size, .. }) => format!("length_in({place})"),
            _ => place.into(),
        };
        Passing {
            before: format!("{} in_{name} = {value};", wasm_type(self.resolved(ty))),
            value: format!("in_{name}"),
            ..Passing::default()
        }
    }

    fn passing_a_copy(&self, ty: &Type, is_const: bool, name: &str, place: &str) -> Passing {
        // The header's only arrays of doubles are vectors.
        let is_vector = is_const && *ty == Type::Primitive(PrimitiveType::Double);
        let vector = Type::Array(Box::new(ty.clone()), ConstExpr::Value("3".into()));
        let (ty, target) = if is_vector { (&vector, place.into()) } else { (ty, format!("(*{place})")) };
        let value = format!("in_{name}");
        let moving = |way| format!(" if ({value}) {{ {} }}", self.moving(ty, way, &value, &target));
        let room = format!("u32 {value} = room(call, {place}, {});", self.layout(ty).size);
        let (before, after) = if is_const { (room + &moving("IN"), String::new()) } else { (room, moving("OUT")) };
        Passing { before, value, after }
    }

    fn function(&self, function: &Function) -> String {
        let (name, result) = (&function.path, c_type(&function.ret));
        let (mut parameters, mut before, mut values, mut after) =
            (Vec::new(), String::new(), String::new(), String::new());
        for (index, argument) in function.args.iter().enumerate() {
            let name = argument.name.as_deref().expect("every parameter has a name");
            let mut passing =
                self.passing_a_list(function, index).unwrap_or_else(|| self.passing(&argument.ty, name, name));
            // A call that cannot fail returns its result, so a struct that it writes to is one that it updates.
            if let Type::Ptr { ty, is_const: false, .. } = &argument.ty
                && result != "LockballStatus"
                && self.as_struct(ty).is_some_and(|item| !self.is_bytes_only(item))
            {
                passing.before = self.passing_a_copy(ty, true, name, name).before;
            }
            parameters.push(format!("{} {name}", c_type(&argument.ty)));
            before += &format!("    {}\n", passing.before);
            values += &format!(", {}", passing.value);
            after += &passing.after;
        }
        let call = self.calling(function, &values, &after);
        format!("{result} {name}({}) {{\n    BEGIN_CALL;\n{before}    {call}\n}}\n\n", parameters.join(", "))
    }

    /// The statements that call the module and return its result.
    fn calling(&self, Function { path: name, ret, .. }: &Function, values: &str, after: &str) -> String {
        let result = c_type(ret);
        if self.as_struct(ret).is_some() {
            let out = self.passing_a_copy(ret, false, "result", "&result");
            let call = format!("w2c_core_{name}(&call->module, {}{values});", out.value);
            return format!("{result} result;\n    {}\n    {call}{after}{}\n    return result;", out.before, out.after);
        }
        let call = format!("{} result = w2c_core_{name}(&call->module{values});", wasm_type(self.resolved(ret)));
        let after = match &result[..] {
            "LockballStatus" => format!("\n    if (result == LOCKBALL_STATUS_OK) {{ keep_loans(call);{after} }}"),
            _ => after.into(),
        };
        format!("{call}{after}\n    return ({result})result;")
    }
}

fn c_type(ty: &Type) -> String {
    match ty {
        Type::Ptr { ty, is_const, .. } => format!("{}{} *", if *is_const { "const " } else { "" }, c_type(ty)),
        Type::Path(path) => path.name().into(),
        Type::Primitive(PrimitiveType::Integer { kind: IntKind::Size, .. }) => "size_t".into(),
        Type::Primitive(primitive) => primitive.to_repr_c(&cbindgen::Config::default()).into(),
        _ => unreachable!("no parameter is an array or a function"),
    }
}

fn wasm_type(ty: &Type) -> &'static str {
    match ty {
        Type::Primitive(PrimitiveType::Integer { kind: IntKind::B64, .. }) => "u64",
        Type::Primitive(PrimitiveType::Float) => "f32",
        Type::Primitive(PrimitiveType::Double) => "f64",
        _ => "u32",
    }
}
