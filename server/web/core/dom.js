// Describes elements as plain values, and updates the real ones in place to match.
// A string only ever becomes a text node, so players' text stays text.

/**
 * @typedef {{[K in keyof HTMLElementEventMap as `on${K}`]?: (e: HTMLElementEventMap[K]) => unknown}} Handlers
 * @typedef {object} Special
 * @property {string | number} [key] Tells an element from its like siblings. A new key is a new element.
 * @property {Record<string, unknown>} [class] Further classes, each applied while its value is true.
 * @property {Record<string, string | number>} [style]
 * @property {(element: HTMLElement, isNew: boolean) => unknown} [drawn] Runs after each drawing, parents first.
 * @typedef {Handlers & Special & Record<string, unknown>} Props
 * @typedef {VNode | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";

const RIGHT_TO_LEFT =
	"[\\p{scx=Arab}\\p{scx=Hebr}\\p{scx=Syrc}\\p{scx=Thaa}\\p{scx=Nkoo}\\p{scx=Adlm}]";
const PHRASE = new RegExp(`(?=\\p{L})${RIGHT_TO_LEFT}(?:[^A-Za-z<>:,·–]*${RIGHT_TO_LEFT})?`, "gu");

/** Our own words run left to right, so any other phrase is a player's, and must not reorder them. @param {string} text */
const isolated = (text) => text.replace(PHRASE, "\u2068$&\u2069");

class VNode {
	/** @type {HTMLElement | Text | undefined} */
	node;

	/** @param {string} selector @param {Props} props @param {VNode[]} children */
	constructor(selector, props, children) {
		this.selector = selector;
		this.props = props;
		this.children = children;
	}
}

/**
 * @param {string} selector A tag and its classes, like `p.note.small`.
 * @param {Props | Child} [first] The properties, or else the first child.
 * @param {Children} rest
 */
export function h(selector, first, ...rest) {
	const isChild =
		typeof first !== "object" || !first || first instanceof VNode || Array.isArray(first);
	if (isChild) return new VNode(selector, {}, flatten([first, rest]));
	return new VNode(selector, first, flatten(rest));
}

/** @param {Child} child @returns {VNode[]} */
function flatten(child) {
	if (Array.isArray(child)) return child.flatMap(flatten);
	if (child instanceof VNode) return [child];
	return child || child === 0 ? [new VNode("", { text: String(child) }, [])] : [];
}

/** @type {(() => void) | undefined} */
let draw;
let isDue = false;
/** @type {(() => unknown)[]} */
const hooks = [];

/** @param {HTMLElement} root @param {() => Child} describe */
export function mount(root, describe) {
	/** @type {VNode[]} */
	let shown = [];
	draw = () => {
		isDue = false;
		const next = flatten(describe());
		patchChildren(root, shown, next);
		shown = next;
		for (const hook of hooks.splice(0)) hook();
	};
	draw();
}

/** Draws the page again in the next frame. Every event handler does this by itself. */
export function redraw() {
	if (draw && !isDue) requestAnimationFrame(draw);
	isDue = true;
}

/** @param {Element} parent @param {VNode[]} olds @param {VNode[]} news */
function patchChildren(parent, olds, news) {
	/** @param {VNode} vnode */
	const identity = (vnode) => `${vnode.selector} ${vnode.props.key}`;
	/** @type {Map<string, VNode[]>} */
	const spare = new Map();
	for (const old of olds) {
		if (!spare.get(identity(old))?.push(old)) spare.set(identity(old), [old]);
	}
	const matches = news.map((vnode) => spare.get(identity(vnode))?.shift());
	for (const old of [...spare.values()].flat()) old.node?.remove();

	let cursor = parent.firstChild;
	news.forEach((vnode, index) => {
		const node = patch(parent, matches[index], vnode);
		if (node === cursor) cursor = node.nextSibling;
		else parent.insertBefore(node, cursor);
	});
}

/** @param {Element} parent @param {VNode | undefined} old @param {VNode} vnode */
function patch(parent, old, vnode) {
	const [tag, ...classes] = vnode.selector.split(".");
	const { key, class: flags = {}, style = {}, drawn, ...props } = vnode.props;
	const node = old?.node ?? create(parent, tag);
	vnode.node = node;
	if (node instanceof Text) {
		const text = parent.localName === "bdi" ? String(props.text) : isolated(String(props.text));
		if (node.data !== text) node.data = text;
		return node;
	}
	classes.push(...Object.keys(flags).filter((name) => flags[name]));
	setAttribute(node, "class", classes.join(" ") || undefined);
	for (const [name, value] of Object.entries(style)) node.style.setProperty(name, String(value));
	for (const name of Object.keys({ ...old?.props, ...props })) {
		if (!["key", "class", "style", "drawn"].includes(name)) setProp(node, name, props[name]);
	}
	if (drawn) hooks.push(() => drawn(node, !old));
	patchChildren(node, old?.children ?? [], vnode.children);
	return node;
}

/** @param {Element} parent @param {string} tag */
function create(parent, tag) {
	if (!tag) return new Text();
	const namespace = tag === "svg" ? SVG : parent.namespaceURI;
	return /** @type {HTMLElement} */ (document.createElementNS(namespace, tag));
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
	if (name.startsWith("on")) {
		/** @param {Event} event */
		const handler = (event) => {
			if (typeof value === "function") value(event);
			redraw();
		};
		Reflect.set(element, name, value ? handler : null);
	} else if (name === "value" || name === "checked") {
		// Setting an unchanged value would move the caret.
		if (String(Reflect.get(element, name)) !== String(value)) Reflect.set(element, name, value);
	} else {
		const isAbsent = value === false && !name.startsWith("aria-");
		setAttribute(element, name, isAbsent ? undefined : value);
	}
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
	if (value === undefined || value === null) element.removeAttribute(name);
	else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}
