//! Usage: `cargo run -p lockball-csharp -- ../csharp/Lockball/Native.g.cs`.
//!
//! csbindgen writes the file. It is first given C#'s names, and arrays in the forms that C# has.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;

use heck::ToUpperCamelCase;
use quote::{ToTokens, format_ident};
use syn::{Expr, Field, Fields, Item, ItemStruct, LitInt, Type, Visibility, parse_quote};
use walkdir::WalkDir;

/// The players into which Unity links a native library.
const STATICALLY_LINKED: &str = "(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR";

type Constants = BTreeMap<String, String>;

/// Integers that are structs in C#, but only as fields: some systems return such a struct otherwise than an integer.
const WRAPPED: [&str; 6] =
    ["LockballScalar", "LockballGain", "LockballUnit", "LockballWideScalar", "LockballBodyId", "LockballJointId"];

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

/// A `fixed` array has one dimension, and holds numbers. Any other array becomes numbered fields.
fn csharp_fields(field: &Field, constants: &Constants) -> Vec<Field> {
    let name = text(&field.ident).to_upper_camel_case();
    let named = |name: &str, ty: Type| Field { ident: Some(format_ident!("{name}")), ty, ..field.clone() };
    let path = |name: &str| syn::parse_str(name).expect("it is a type's name");
    let length = |length: &Expr| -> usize {
        constants.get(&text(length)).unwrap_or(&text(length)).parse().expect("a length is a number or a constant")
    };
    let (mut item, mut count) = (&field.ty, 1);
    while let Type::Array(array) = item {
        (item, count) = (&array.elem, count * length(&array.len));
    }
    match (text(item).as_str(), count) {
        ("LockballVec3", 1) => vec![named(&name, parse_quote!(Vector3))],
        ("u8", 1) if ["Team", "ServingTeam", "Seeking", "ChargeTeam"].contains(&name.as_str()) => {
            vec![named(&name, parse_quote!(Team))]
        }
        ("u8", 1) if name == "Buttons" => vec![named(&name, parse_quote!(Buttons))],
        // The wrapper makes these from delegates, which IL2CPP takes.
        (callback, 1) if callback.contains("extern") => vec![named(&name, parse_quote!(*mut c_void))],
        ("f32", 4) => vec![named(&name, parse_quote!(Quaternion))],
        (alias, 1) if WRAPPED.contains(&alias) => vec![named(&name, path(&csharp_type(alias.to_owned())))],
        (kind, 1) if kind.starts_with("MaybeUninit <") => {
            vec![named(&name, path(kind.trim_start_matches("MaybeUninit <").trim_end_matches('>')))]
        }
        (_, 1) => vec![named(&name, item.clone())],
        (other, _) if other.starts_with("Lockball") || other.starts_with('*') => {
            (0..count).map(|index| named(&format!("{name}{index}"), item.clone())).collect()
        }
        _ => {
            let count: LitInt = syn::parse_str(&count.to_string()).expect("it is digits");
            vec![named(&name, parse_quote!([#item; #count]))]
        }
    }
}

fn csharp_struct(ItemStruct { attrs, ident, fields, .. }: &ItemStruct, constants: &Constants) -> Item {
    let is_plain =
        attrs.iter().any(|attribute| text(attribute) == "# [repr (C)]") && matches!(fields, Fields::Named(_));
    let fields = fields.iter().filter(|_| is_plain).flat_map(|field| csharp_fields(field, constants));
    let docs = attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
    parse_quote!(#(#docs)* #[repr(C)] pub struct #ident { #(#fields),* })
}

fn csharp_type(name: String) -> String {
    let Some(short) = name.strip_prefix("Lockball") else { return name };
    match short {
        // The classes that own these have the short names.
        handle @ ("Bot" | "Game" | "Level" | "Network" | "Replay" | "Rules" | "Session" | "Simulation"
        | "Statistics" | "World") => {
            format!("Native{handle}")
        }
        handle @ ("Link" | "Lobby" | "PoseSmoother" | "Smoother" | "Transport") => format!("Native{handle}"),
        // Unity and Godot have types of these names.
        "Input" => "CarInput".to_owned(),
        "Event" => "GameEvent".to_owned(),
        "Tile" => "FloorTile".to_owned(),
        "Field" | "FieldType" | "Layout" | "Description" | "Difference" | "OwnEvents" => {
            format!("Native{short}")
        }
        taken @ ("Direction" | "Euler" | "Quaternion" | "Random" | "Spin" | "Unit" | "Vector") => {
            format!("Fixed{taken}")
        }
        // No member may have its type's name.
        "Text" => "TextBuffer".to_owned(),
        other => other.to_owned(),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::env::args().nth(1).ok_or("name the file to write")?;
    let (mut items, mut socket_calls) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../src")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let file = syn::parse_file(&fs::read_to_string(&path)?)?;
            if path.parent().is_some_and(|folder| folder.ends_with("sockets")) {
                let name =
                    |item: &Item| if let Item::Fn(function) = item { Some(text(&function.sig.ident)) } else { None };
                socket_calls.extend(file.items.iter().filter_map(name));
            }
            items.extend(file.items);
        }
    }

    let mut constants = Constants::new();
    items.retain_mut(|item| match item {
        Item::Const(constant) if matches!(constant.vis, Visibility::Public(_)) => {
            let name = text(&constant.ident);
            constant.ident = format_ident!("{}", name.trim_start_matches("LOCKBALL_").to_upper_camel_case());
            if text(&constant.ty) == "usize" {
                constant.ty = parse_quote!(i32);
            }
            constants.insert(name, text(&constant.expr).replace('_', "")).is_none()
        }
        Item::Struct(ItemStruct { vis, .. }) | Item::Enum(syn::ItemEnum { vis, .. }) => {
            matches!(vis, Visibility::Public(_))
        }
        Item::Type(alias) => matches!(alias.vis, Visibility::Public(_)),
        Item::Fn(function) => function.sig.ident.to_string().starts_with("lockball_"),
        _ => false,
    });
    let renamed = items
        .iter()
        .map(|item| if let Item::Struct(plain) = item { text(&csharp_struct(plain, &constants)) } else { text(item) });
    let source = tempfile::NamedTempFile::new()?;
    fs::write(&source, renamed.collect::<String>())?;

    csbindgen::Builder::new()
        .input_extern_file(&source)
        .always_included_types([
            "LockballArenaPart",
            "LockballChoice",
            "LockballFieldType",
            "LockballOwnEvents",
            "LockballScene16",
            "LockballScene128",
            "LockballSpin",
        ])
        .csharp_namespace("Lockball")
        .csharp_import_namespace("System.Numerics")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("lockball")
        .csharp_dll_name_if(STATICALLY_LINKED, "__Internal")
        .csharp_generate_const_filter(|_| true)
        .csharp_type_rename(csharp_type)
        .generate_csharp_file(&output)?;

    let import = |library, name: &str| format!("DllImport({library}, EntryPoint = \"{name}\"");
    let from_sockets = |code: String, name: &String| code.replace(&import("__DllName", name), &import("Sockets", name));
    Ok(fs::write(&output, socket_calls.iter().fold(fs::read_to_string(&output)?, from_sockets))?)
}
