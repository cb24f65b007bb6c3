//! Decides which blocks go together.
//!
//! Parts are runs of an order in which only loops go backward, so parts call each other in a circle only where one
//! loop spans them, and the back end can still tell the code that repeats from the code that runs once.

use cranelift_entity::SecondaryMap;
use tcc_sil::{Block, Cfg, Dominators, Function, LoopId, Loops};

use super::Sizes;

/// The reachable blocks of each part. The exits come first, as what the function keeps for itself.
pub fn divide(function: &Function, mut exits: Vec<Block>, sizes: Sizes) -> Vec<Vec<Block>> {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let loops = Loops::new(&cfg, &dominators);
    let size = |block: Block| function.blocks[block].size() + 1;
    let mut is_whole = SecondaryMap::<LoopId, bool>::new();
    for (id, it) in loops.iter() {
        is_whole[id] = it.blocks.iter().map(|&block| size(block)).sum::<usize>() <= sizes.whole;
    }
    let mut is_exit = SecondaryMap::<Block, bool>::new();
    exits.retain(|&exit| cfg.is_reachable(exit));
    exits.iter().for_each(|&exit| is_exit[exit] = true);

    // With the shorter arm of each branch first, an early exit stays beside its test.
    let order = Cfg::ordered_by(function, |block| dominators.count_dominated(block));
    let items = order.order().iter().filter(|&&block| !is_exit[block]).filter_map(|block| {
        let (blocks, is_loop) = match loops.around(*block).filter(|&id| is_whole[id]).last() {
            Some(id) if loops[id].header != *block => return None,
            Some(id) => (&loops[id].blocks[..], true),
            None => (std::slice::from_ref(block), false),
        };
        Some(Item { blocks, size: blocks.iter().map(|&block| size(block)).sum(), is_loop })
    });
    [exits].into_iter().chain(pack(&items.collect::<Vec<_>>(), sizes.part)).collect()
}

/// A block, or a loop that is to stay whole.
struct Item<'a> {
    blocks: &'a [Block],
    size: usize,
    is_loop: bool,
}

fn pack(items: &[Item], part_size: usize) -> Vec<Vec<Block>> {
    // Less code than this between loops is not worth a part to keep it from LLVM's optimizer.
    let least_plain = part_size / 32;
    let mut parts: Vec<Vec<Block>> = Vec::new();
    let (mut room, mut is_plain) = (0, false);
    for run in items.chunk_by(|a, b| a.is_loop == b.is_loop) {
        let is_long_and_plain = !run[0].is_loop && run.iter().map(|item| item.size).sum::<usize>() >= least_plain;
        if std::mem::replace(&mut is_plain, is_long_and_plain) != is_long_and_plain {
            room = 0;
        }
        for item in run {
            if item.size > room {
                parts.push(Vec::new());
                room = part_size;
            }
            room = room.saturating_sub(item.size);
            parts.last_mut().expect("a part was started").extend(item.blocks);
        }
    }
    parts
}
