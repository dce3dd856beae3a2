// The image's health check. The image has no curl.
const response = await fetch(`http://127.0.0.1:${process.argv[2] ?? 8080}/health/ready`).catch(() => undefined);
process.exit(response?.ok ? 0 : 1);
