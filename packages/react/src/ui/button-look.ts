import type { ComponentProps } from "react";

/** A button's class. One that shows only an icon gets its label as its name and its tooltip. */
export const buttonLook = (label: string, look: string | undefined): ComponentProps<"button"> =>
  look === "icon" ? { className: "quiet", "aria-label": label, title: label } : { className: look };
