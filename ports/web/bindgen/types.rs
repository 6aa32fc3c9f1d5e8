//! TypeScript for the core's plain values, from their Rust source. The package's build adds it to `lockball.d.ts`.

use anyhow::{Context, Result, bail};
use heck::{ToKebabCase, ToLowerCamelCase};
use quote::ToTokens;
use syn::{Attribute, Expr, Field, Item, LitInt, LitStr, PathArguments, Type};

const SAME_NAMES: &str = "Team Phase Input EventKind Pose CarFrame Frame WheelShape CarShape PadShape Layout MatchState \
                          ChargeFrame ModeLayout PuckShape FloorShape Impact CastHit WheelReading CarStatistics";
const OTHER_NAMES: [(&str, &str); 2] = [("FullCarState", "FullCar"), ("FullBallState", "FullBall")];

pub fn declarations(core: &[Item]) -> Result<String> {
    let declare = |(rust, name): (&str, &str)| {
        let mut found = core.iter().filter_map(|item| match item {
            Item::Struct(item) if item.ident == rust && text(&item.vis) == "pub" => Some(interface(name, item)),
            Item::Enum(item) if item.ident == rust && text(&item.vis) == "pub" => Some(union(name, item)),
            _ => None,
        });
        let (Some(only), None) = (found.next(), found.next()) else { bail!("the core must have one public {rust}") };
        only.with_context(|| format!("cannot declare {rust}"))
    };
    SAME_NAMES.split(' ').map(|name| (name, name)).chain(OTHER_NAMES).map(declare).collect()
}

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

fn interface(name: &str, item: &syn::ItemStruct) -> Result<String> {
    let line = |field: &Field| Ok(format!("{}  {};\n", comment("  ", &field.attrs), member(field, "null")?));
    let fields = item.fields.iter().map(line).collect::<Result<String>>()?;
    Ok(format!("\n{}export interface {name} {{\n{fields}}}\n", comment("", &item.attrs)))
}

/// Plain words or, if a variant has fields, the objects that `tagged` gives.
fn union(name: &str, item: &syn::ItemEnum) -> Result<String> {
    let is_tagged = item.variants.iter().any(|variant| !variant.fields.is_empty());
    let line = |variant: &syn::Variant| {
        let word = format!("{:?}", variant.ident.to_string().to_kebab_case());
        let fields = variant.fields.iter().map(|field| Ok(format!("; {}", member(field, "undefined")?)));
        let ty = if is_tagged { format!("{{ kind: {word}{} }}", fields.collect::<Result<String>>()?) } else { word };
        Ok(format!("\n{}  | {ty}", comment("  ", &variant.attrs)))
    };
    let variants = item.variants.iter().map(line).collect::<Result<String>>()?;
    Ok(format!("\n{}export type {name} ={variants};\n", comment("", &item.attrs)))
}

/// `none` is what stands for `None` in this field.
fn member(field: &Field, none: &str) -> Result<String> {
    let has = |words: &str| field.attrs.iter().any(|attribute| text(attribute).contains(words));
    let (mark, none) = if has("skip_serializing_if") { ("?", "undefined") } else { ("", none) };
    let ty = if has(r#"serialize_with = "flags""#) { "boolean[]".into() } else { typescript(&field.ty, none)? };
    Ok(format!("{}{mark}: {ty}", text(&field.ident).to_lower_camel_case()))
}

fn typescript(ty: &Type, none: &str) -> Result<String> {
    let last = match ty {
        Type::Array(array) => {
            let item = typescript(&array.elem, "undefined")?;
            // A length that is a constant's name is not known here.
            let Ok(length) = syn::parse2::<LitInt>(array.len.to_token_stream()) else { return Ok(format!("{item}[]")) };
            return Ok(format!("[{}]", vec![item; length.base10_parse()?].join(", ")));
        }
        Type::Path(path) => path.path.segments.last().context("a path is empty")?,
        _ => bail!("{} has no TypeScript form", text(ty)),
    };
    let inner = || match &last.arguments {
        PathArguments::AngleBracketed(list) => typescript(&syn::parse2(list.args[0].to_token_stream())?, "undefined"),
        _ => bail!("{} holds no type", text(ty)),
    };
    Ok(match &last.ident.to_string()[..] {
        "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "f32" | "Scalar" | "Gain" | "Unit" | "PresetId" => {
            "number".into()
        }
        "bool" => "boolean".into(),
        // As `readable` writes it.
        "u64" => "string".into(),
        "Vec3" => "Triple".into(),
        "Quat" => "Quadruple".into(),
        "Option" => format!("{} | {none}", inner()?),
        "Vec" => format!("{}[]", inner()?),
        other => other.into(),
    })
}

/// The doc comment with JavaScript's names for fields, and without links or the sentences about Rust's calls.
fn comment(indent: &str, attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(line) => syn::parse2::<LitStr>(line.to_token_stream()).ok().map(|line| line.value()),
        _ => None,
    });
    let all: String = lines.take_while(|line| !line.is_empty()).collect();
    let kept: String = all.split_inclusive(". ").filter(|sentence| !sentence.contains("[`Game::")).collect();
    let after_target =
        |rest: &str| rest.split_once(')').filter(|_| rest.starts_with('(')).map_or(rest, |it| it.1).into();
    let plain = kept.replace("[`", "`").split("`]").map(after_target).collect::<Vec<String>>().join("`");
    let camel = |part: &str| if part.contains('_') { part.to_lower_camel_case() } else { part.into() };
    let plain = plain.trim().split('`').map(camel).collect::<Vec<String>>().join("`");
    if plain.is_empty() { plain } else { format!("{indent}/** {plain} */\n") }
}
