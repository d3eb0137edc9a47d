//! Reads which paths each module of a crate names, and where they lead.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// The segments of a path. For a module they start at the crate's root.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// Every path in its imports, types, expressions and macro calls, as written.
    pub paths: BTreeSet<Path>,
    /// The names of the methods that it calls.
    pub methods: BTreeSet<String>,
    /// The path behind each name that it imports.
    imports: BTreeMap<String, Path>,
}

#[derive(Default)]
pub struct Source {
    pub modules: BTreeMap<Path, Module>,
    /// The module that is being read.
    current: Path,
}

impl Source {
    /// `file` is the path below `src`, as in `ide/hover.rs`.
    pub fn add(&mut self, file: &str, text: &str) {
        let segments = file.trim_end_matches(".rs").split(['/', '\\']);
        self.current =
            segments.filter(|name| !["mod", "lib", "main"].contains(name)).map(String::from).collect();
        self.module();
        self.visit_file(&syn::parse_file(text).unwrap_or_else(|error| panic!("{file}: {error}")));
    }

    /// Where a path that is written in `scope` leads, if that is inside the crate. A name that a module
    /// re-exports from one of its children is followed to that child. Glob imports are not followed.
    pub fn resolve(&self, scope: &[String], path: &[String]) -> Option<Path> {
        let (first, rest) = path.split_first()?;
        let mut target = match first.as_str() {
            "crate" => Vec::new(),
            "self" => scope.to_vec(),
            "super" => scope.split_last()?.1.to_vec(),
            _ if self.has_child(scope, first) => [scope, &path[..1]].concat(),
            _ => self.imported(scope, first)?,
        };
        for segment in rest {
            if segment == "super" {
                target.pop();
            } else if !self.has_child(&target, segment)
                && let Some(origin) = self.imported(&target, segment)
                && origin.starts_with(&target)
            {
                target = origin;
            } else {
                target.push(segment.clone());
            }
        }
        Some(target)
    }

    pub fn has_child(&self, parent: &[String], name: &str) -> bool {
        self.modules.contains_key(&[parent, &[name.to_owned()]].concat())
    }

    fn imported(&self, scope: &[String], name: &str) -> Option<Path> {
        let path = self.modules.get(scope)?.imports.get(name)?;
        // As in `use regex::regex`, a name can be imported from a crate of the same name.
        if path[0] == name && !self.has_child(scope, name) { None } else { self.resolve(scope, path) }
    }

    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn read_use(&mut self, mut path: Path, tree: &syn::UseTree) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(path, &step.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use(path.clone(), tree));
            }
            syn::UseTree::Glob(_) => {
                self.module().paths.insert(path);
                return;
            }
            syn::UseTree::Name(used) => (&used.ident, None),
            syn::UseTree::Rename(used) => (&used.ident, Some(used.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        let module = self.module();
        module.imports.insert(alias.unwrap_or_else(|| path.last().unwrap().clone()), path.clone());
        module.paths.insert(path);
    }

    /// A macro's arguments need not be Rust, so paths and method calls are picked out of the bare tokens.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is_mark =
            |token: &TokenTree, mark| matches!(token, TokenTree::Punct(own) if own.as_char() == mark);
        let mut paths: Vec<Path> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match (&tokens[..index], token) {
                (_, TokenTree::Group(group)) => self.read_tokens(group.stream()),
                ([.., TokenTree::Ident(_), one, two], TokenTree::Ident(name))
                    if is_mark(one, ':') && is_mark(two, ':') =>
                {
                    paths.last_mut().unwrap().push(name.to_string());
                }
                (before, TokenTree::Ident(name)) => {
                    let is_called = matches!(tokens.get(index + 1), Some(TokenTree::Group(_)));
                    if is_called && before.last().is_some_and(|dot| is_mark(dot, '.')) {
                        self.module().methods.insert(name.to_string());
                    }
                    paths.push(vec![name.to_string()]);
                }
                _ => {}
            }
        }
        self.module().paths.extend(paths.into_iter().filter(|path| path.len() > 1));
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.current.push(module.ident.to_string());
        self.module();
        visit::visit_item_mod(self, module);
        self.current.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.read_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is either local or has an import of its own.
        if path.segments.len() > 1 {
            self.module()
                .paths
                .insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// `pub(in crate::ide)` names a module without using it.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.module().methods.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }
}
