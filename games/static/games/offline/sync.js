/** Finished games go up, and deals come down. */
export async function sync() {}
