/** A style sheet is imported for its effect: the bundler gathers them into one. */
declare module '*.css';
