// Runs before the page's modules, in any browser, and says so if it is too old for them.

// iOS 15 and Chrome 90 were the first to read this option.
let isNewEnough = false;
addEventListener("floor", () => {}, {
	get signal() {
		isNewEnough = true;
		return undefined;
	},
});
if (!isNewEnough) {
	document.body.textContent =
		"This browser is too old for Wardroom. It needs iOS 15, Chrome 90 or Firefox 90, or newer.";
}
