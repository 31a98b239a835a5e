export default {
  build: { lib: { entry: "src/main.ts", name: "page", formats: ["iife"], fileName: () => "page.js" } },
};
