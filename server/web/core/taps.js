// Makes a double tap one action, except on what is meant to be tapped again and again.

const DOUBLE_TAP_MS = 350;
const FINGER_PX = 16;

/** @type {{control: Element | null, event: MouseEvent} | undefined} */
let last;

/** Listens for clicks before anything else does. @param {MouseEvent} event */
export function dropStrayTap(event) {
	// A click with no count came from the keyboard, and one on a field may have come from its label.
	const { target } = event;
	if (!event.detail || !(target instanceof Element) || target.matches("input")) return;
	const control = target.closest("button, label, [role=gridcell], .backdrop");
	const mayRepeat =
		control === last?.control && control?.matches(".repeats, .seat, label, [role=gridcell]");
	const isStray =
		last &&
		!mayRepeat &&
		event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
		Math.hypot(event.x - last.event.x, event.y - last.event.y) < FINGER_PX;
	if (isStray) {
		event.stopPropagation();
		event.preventDefault();
	} else {
		last = { control, event };
	}
}
