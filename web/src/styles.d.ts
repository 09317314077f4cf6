/** esbuild gathers every imported style sheet into one. */
declare module "*.css";
