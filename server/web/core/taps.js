// Keeps the second half of a double tap off whatever the first half brought under the finger.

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
	const isStray =
		last &&
		last.control !== control &&
		event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
		Math.hypot(event.x - last.event.x, event.y - last.event.y) < FINGER_PX;
	if (isStray) {
		event.stopPropagation();
		event.preventDefault();
	} else {
		last = { control, event };
	}
}
