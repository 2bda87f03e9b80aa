//! Work on many threads whose results are consumed in order, with bounded memory.

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

/// How far the workers may run ahead of the consumer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PipelineLimits {
    /// The number of threads to spawn. With 0, the calling thread does the work.
    pub worker_count: usize,
    /// The number of unconsumed items for each worker.
    pub queued_item_count: usize,
    /// The number of unconsumed results for each item.
    pub queued_result_count: usize,
}

impl PipelineLimits {
    /// A `thread_count` of 1 spawns no thread.
    pub fn new(thread_count: usize, queued_item_count: usize, queued_result_count: usize) -> Self {
        let worker_count = if thread_count > 1 { thread_count } else { 0 };
        Self { worker_count, queued_item_count, queued_result_count }
    }
}

/// Passes `items` to workers, and their results to `consume` in the order of the items.
///
/// Each thread calls `create_worker` once. A worker passes an item's results to its second argument,
/// and should stop when that returns false: `consume` has then failed, and its error is returned.
pub(crate) fn run_pipeline<Item, Output: Send, Worker, Failure>(
    items: impl Iterator<Item = Item> + Send,
    limits: PipelineLimits,
    create_worker: impl Fn() -> Worker + Sync,
    consume: impl FnMut(Output) -> Result<(), Failure>,
) -> Result<(), Failure>
where
    Worker: FnMut(Item, &dyn Fn(Output) -> bool),
{
    if limits.worker_count == 0 {
        return run_inline(items, create_worker(), consume);
    }
    let (queue, receivers) = sync_channel(limits.worker_count * limits.queued_item_count);
    let source = Mutex::new(items.fuse());
    std::thread::scope(|scope| {
        for queue in std::iter::repeat_n(queue, limits.worker_count) {
            let (source, create_worker) = (&source, &create_worker);
            scope.spawn(move || {
                let mut worker = None;
                // The receiver is queued under the lock, which keeps the order.
                while let Some((item, sender)) = source.lock().ok().and_then(|mut items| {
                    let item = items.next()?;
                    let (sender, receiver) = sync_channel(limits.queued_result_count);
                    queue.send(receiver).ok().map(|()| (item, sender))
                }) {
                    let worker = worker.get_or_insert_with(create_worker);
                    worker(item, &|result| sender.send(result).is_ok());
                }
            });
        }
        receivers.into_iter().flatten().try_for_each(consume)
    })
}

fn run_inline<Item, Output, Failure>(
    mut items: impl Iterator<Item = Item>,
    mut worker: impl FnMut(Item, &dyn Fn(Output) -> bool),
    consume: impl FnMut(Output) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (consume, failure) = (RefCell::new(consume), RefCell::new(None));
    items.try_for_each(|item| {
        worker(item, &|result| {
            let mut failure = failure.borrow_mut();
            *failure = failure.take().or_else(|| consume.borrow_mut()(result).err());
            failure.is_none()
        });
        failure.take().map_or(Ok(()), Err)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn emit_twice(item: u32, emit: &dyn Fn(u32) -> bool) {
        let _ = emit(item) && emit(item);
    }

    #[test]
    fn results_keep_their_order_and_a_failure_ends_an_endless_stream() {
        for thread_count in [1, 4] {
            let (limits, mut results) = (PipelineLimits::new(thread_count, 2, 1), Vec::new());
            let consume = |result| {
                results.push(result);
                if result < 500 { Ok(()) } else { Err(result) }
            };
            assert_eq!(run_pipeline(0.., limits, || emit_twice, consume), Err(500));
            assert_eq!(results, (0..=1000).map(|index| index / 2).collect::<Vec<_>>());
        }
    }

    #[test]
    fn one_thread_is_the_calling_thread() {
        let worker = |(), emit: &dyn Fn(_) -> bool| _ = emit(std::thread::current().id());
        let result = run_pipeline([()].into_iter(), PipelineLimits::new(1, 1, 1), || worker, Err);
        assert_eq!(result, Err(std::thread::current().id()));
    }
}
