//! Who calls whom, and which functions are recursive together.

use cranelift_entity::SecondaryMap;

use crate::{FuncId, Function, Module};

#[derive(Clone, Debug)]
pub struct CallGraph {
    callees: SecondaryMap<FuncId, Vec<FuncId>>,
    components: Vec<Vec<FuncId>>,
    component_of: SecondaryMap<FuncId, Option<usize>>,
}

impl CallGraph {
    /// Covers every function that has not been removed. A `deinit` that a release runs is not a call.
    pub fn new(module: &Module) -> Self {
        Self::with_edges(module, |_, function| function.callees().collect())
    }

    pub fn of_tail_calls(module: &Module) -> Self {
        Self::with_edges(module, |_, function| function.tail_callees().collect())
    }

    /// The graph of only those calls that `edges` lists for each function.
    pub fn with_edges(module: &Module, mut edges: impl FnMut(FuncId, &Function) -> Vec<FuncId>) -> Self {
        let mut callees = SecondaryMap::<FuncId, Vec<FuncId>>::with_capacity(module.functions.len());
        for (id, function) in module.live_functions() {
            callees[id] = edges(id, function);
            callees[id].sort_unstable();
            callees[id].dedup();
        }
        let mut graph = Self { callees, components: Vec::new(), component_of: SecondaryMap::new() };
        graph.find_components(module);
        graph
    }

    /// Tarjan's algorithm, without recursion.
    fn find_components(&mut self, module: &Module) {
        let mut depths = SecondaryMap::<FuncId, Option<usize>>::with_capacity(module.functions.len());
        let mut open = Vec::new();
        for (root, _) in module.live_functions() {
            // Each entry has a function, how many of its callees were seen, and the least depth in `open` they reach.
            let mut path = Vec::new();
            let mut next = depths[root].is_none().then_some(root);
            loop {
                if let Some(id) = next.take() {
                    depths[id] = Some(open.len());
                    path.push((id, 0, open.len()));
                    open.push(id);
                }
                let Some((id, seen, lowest)) = path.last_mut() else { break };
                if let Some(&callee) = self.callees[*id].get(*seen) {
                    *seen += 1;
                    match depths[callee] {
                        None => next = Some(callee),
                        Some(depth) if self.component_of[callee].is_none() => *lowest = depth.min(*lowest),
                        Some(_) => {}
                    }
                    continue;
                }
                let (id, lowest) = (*id, *lowest);
                path.pop();
                if depths[id] == Some(lowest) {
                    let members = open.split_off(lowest);
                    members.iter().for_each(|&member| self.component_of[member] = Some(self.components.len()));
                    self.components.push(members);
                } else if let Some((_, _, callers_lowest)) = path.last_mut() {
                    *callers_lowest = lowest.min(*callers_lowest);
                }
            }
        }
    }

    /// Each once, in order of id.
    pub fn callees(&self, caller: FuncId) -> &[FuncId] {
        &self.callees[caller]
    }

    /// The strongly connected components, callees before their callers.
    pub fn components(&self) -> &[Vec<FuncId>] {
        &self.components
    }

    /// The functions that are recursive together with this one, itself included. Empty for one newer than the graph.
    pub fn component(&self, id: FuncId) -> &[FuncId] {
        self.component_of[id].map_or(&[], |index| &self.components[index])
    }

    /// Whether a call from `caller` to `callee` can lead back to `caller`.
    pub fn can_recur(&self, caller: FuncId, callee: FuncId) -> bool {
        self.component_of[caller].is_some() && self.component_of[caller] == self.component_of[callee]
    }

    pub fn is_recursive(&self, id: FuncId) -> bool {
        self.component(id).len() > 1 || self.callees[id].binary_search(&id).is_ok()
    }
}
