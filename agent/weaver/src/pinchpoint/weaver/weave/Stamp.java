package pinchpoint.weaver.weave;

/**
 * Ties probe data to its map. Two weavings of an app have the same stamp, and so can be merged,
 * whenever their probes mean the same, whatever options led to that.
 */
record Stamp(String apkHash, String layoutHash, int probes) {}
