// Bytes held and bytes allocated, as V8 counts them.
import { GCProfiler, getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Live objects, typed arrays and WebAssembly memory. */
export function heldBytes() {
  // Buffers that one collection finds dead are only sure to be freed by the next.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The mean that one call of `work` allocates, including what is collected meanwhile. */
export function allocatedBytes(work, calls) {
  heldBytes();
  const profiler = new GCProfiler();
  profiler.start();
  let bytes = -getHeapStatistics().used_heap_size;
  for (let call = 0; call < calls; call++) {
    // The contents of typed arrays lie outside the heap, and are freed at no set time.
    const before = process.memoryUsage().arrayBuffers;
    work();
    bytes += Math.max(0, process.memoryUsage().arrayBuffers - before);
  }
  bytes += getHeapStatistics().used_heap_size;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes / calls;
}
