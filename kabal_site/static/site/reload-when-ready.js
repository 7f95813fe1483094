setInterval(async () => (await fetch("/healthz").catch(() => null))?.ok && location.reload(), 2000);
