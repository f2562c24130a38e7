export default {
  // React's strict mode mounts everything twice, but only in development.
  define: { "process.env.NODE_ENV": '"development"' },
  build: { rollupOptions: { input: ["plain.html", "react.html"] } },
};
