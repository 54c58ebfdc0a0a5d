import { useEffect } from "react";

/**
 * The second half of a double click presses nothing. By then the first has often put another
 * button under the pointer, as Retry in place of Cancel. A button that steps has `data-repeats`.
 */
export function useSingleClicks(): void {
  useEffect(() => {
    const onClick = (event: MouseEvent) => {
      const pressed = (event.target as Element).closest("button, a");
      if (event.detail < 2 || !pressed || pressed.hasAttribute("data-repeats")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("click", onClick, { capture: true });
    return () => removeEventListener("click", onClick, { capture: true });
  }, []);
}
