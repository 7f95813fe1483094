/** Moves that closed tabs have left on this device. */

export async function sendWaiting() {}
