//! A crate's source as the WebAssembly build sees it.

use std::fs;
use std::path::Path;

use anyhow::Context;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Item;

/// The items of a file and of its modules. Those for tests or behind a feature are left out, as the build has neither.
pub fn items(file: &Path) -> anyhow::Result<Vec<Item>> {
    let read = || anyhow::Ok(syn::parse_file(&fs::read_to_string(file)?)?);
    let mut all = Vec::new();
    for item in read().with_context(|| file.display().to_string())?.items {
        let code = without_comments(item.to_token_stream());
        if code.starts_with("# [cfg (test)]") || code.starts_with("# [cfg (feature") {
            continue;
        }
        if let Item::Mod(syn::ItemMod { ident, content: None, .. }) = &item {
            let is_root = file.ends_with("lib.rs") || file.ends_with("mod.rs");
            let folder = if is_root { file.with_file_name("") } else { file.with_extension("") };
            let flat = folder.join(format!("{ident}.rs"));
            all.extend(items(&if flat.exists() { flat } else { folder.join(format!("{ident}/mod.rs")) })?);
        }
        all.push(item);
    }
    Ok(all)
}

/// Tokens have no plain comments or layout. This drops doc comments too, and the last comma that a comment can make
/// rustfmt add to a list.
pub fn without_comments(tokens: TokenStream) -> String {
    let mut words: Vec<String> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = token else {
            words.push(token.to_string());
            continue;
        };
        let inside = without_comments(group.stream());
        match group.delimiter() {
            Delimiter::Bracket if inside.starts_with("doc =") => while words.pop().is_some_and(|word| word != "#") {},
            Delimiter::Bracket => words.push(format!("[{inside}]")),
            Delimiter::Brace => words.push(format!("{{{inside}}}")),
            _ => words.push(format!("({inside})")),
        }
    }
    words.pop_if(|last| last == ",");
    words.join(" ")
}
