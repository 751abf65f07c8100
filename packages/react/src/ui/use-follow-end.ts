import { type RefObject, useEffect, useRef, useState } from "react";

const NEAR_END_PX = 40;

/** Keeps a growing list scrolled to its end, until the reader scrolls up. The scroller's one child is the list. */
export function useFollowEnd(scroller: RefObject<HTMLElement | null>): {
  isFollowing: boolean;
  follow(yes: boolean): void;
} {
  const following = useRef(true);
  const [isFollowing, setFollowing] = useState(true);
  const follow = (yes: boolean): void => {
    following.current = yes;
    setFollowing(yes);
    if (yes) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  };
  useEffect(() => {
    const element = scroller.current as HTMLElement;
    let last = { top: 0, height: 0 };
    const scrolled = (): void => {
      const { scrollTop: top, scrollHeight: height, clientHeight } = element;
      // A list that shrinks also lowers the scroll position, which must not count as the user scrolling up.
      const movedUp = top < last.top + Math.min(0, height - last.height);
      following.current = height - top - clientHeight < NEAR_END_PX || (following.current && !movedUp);
      last = { top, height };
      setFollowing(following.current);
    };
    const observer = new ResizeObserver(() => {
      if (!following.current) return;
      element.scrollTo(0, element.scrollHeight);
      last = { top: element.scrollTop, height: element.scrollHeight };
    });
    for (const watched of [element, element.firstElementChild as Element]) observer.observe(watched);
    element.addEventListener("scroll", scrolled, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", scrolled);
    };
  }, [scroller]);
  return { isFollowing, follow };
}
