// What a user does with the page and sees on it. Every action waits until the page has caught up.

/** A request that the page has called off can no longer be let through. */
const calledOff = () => {};

export class User {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  async settle() {
    await this.page.locator('main[aria-busy="false"]').waitFor();
  }

  /** @param {string} url */
  async open(url) {
    await this.page.goto(url);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Presses the browser's Back, which must not leave the page. */
  async back() {
    await this.page.locator("html").evaluate((html) => {
      const window = html.ownerDocument.defaultView;
      return new Promise((resolve) => {
        window.addEventListener("popstate", () => resolve(), { once: true });
        window.history.back();
      });
    });
    await this.settle();
  }

  /**
   * Keeps the requests to a route from the server.
   * @param {string} name as in `board`, or `*` for all
   * @returns {Promise<() => Promise<void>>} lets them through, and waits for the page
   */
  async delay(name) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/api/${name}?*`, (route) => released.then(() => route.continue()).catch(calledOff));
    return async () => {
      release();
      await this.settle();
    };
  }

  /**
   * Makes the requests to a route fail, as if the server had gone.
   * @param {string} name as in `board`, or `*` for all
   * @returns {Promise<() => void>} brings the server back
   */
  async cutOff(name) {
    let gone = true;
    await this.page.route(`**/api/${name}?*`, (route) => (gone ? route.abort() : route.continue()).catch(calledOff));
    return () => (gone = false);
  }

  /**
   * @param {string} point
   * @returns {Promise<[number, number]>} its middle, in the window
   */
  async centre(point) {
    const { x, y, width, height } = await this.page.locator(`[data-point="${point}"]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** @param {...string} points */
  async click(...points) {
    for (const point of points) {
      await this.page.mouse.click(...(await this.centre(point)));
      await this.settle();
    }
  }

  /** @param {...string} points clicked with no wait for the page */
  async rush(...points) {
    for (const point of points) await this.page.mouse.click(...(await this.centre(point)));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down();
    await mouse.move(...(await this.centre(to)), { steps: 4 });
    await mouse.up();
    await this.settle();
  }

  /** @param {...string} keys */
  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /**
   * @param {string} name
   * @param {"button" | "tab" | "radio" | "switch"} role
   */
  async press(name, role = "button") {
    await this.page.getByRole(role, { name, exact: true }).click();
    await this.settle();
  }

  /** @param {string} text */
  async review(text) {
    await this.press("Review", "tab");
    await this.page.getByLabel("Paste a game").fill(text);
    await this.press("Review");
  }

  /** @param {"White" | "Black"} colour */
  async startGame(colour, button = "New game") {
    await this.press("Play", "tab");
    await this.press(colour, "radio");
    await this.press(button);
  }

  /**
   * Waits until the board has so many turns.
   * @param {number} plies
   */
  async reaches(plies) {
    await this.page.locator(`#history button:nth-child(${plies})[aria-current]`).waitFor();
    await this.settle();
  }

  /** @returns {Promise<string>} what "Copy link" copies */
  async copyLink() {
    await this.page.locator("html").evaluate((html) => {
      html.ownerDocument.defaultView.navigator.clipboard.writeText = async (text) => void (html.dataset.copied = text);
    });
    await this.press("Copy link");
    return this.page.locator("html").getAttribute("data-copied");
  }

  /** @returns {Promise<string>} the query of the address */
  address() {
    return this.page.locator("html").evaluate((html) => html.ownerDocument.location.search);
  }

  /**
   * Waits until an element shows a text.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /**
   * @param {string} selector
   * @returns {Promise<string[]>}
   */
  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** @returns {Promise<string[]>} the moves of the game, undone or not */
  history() {
    return this.texts("#history button");
  }

  /** @returns {Promise<string>} White's stones and Black's, as the board names them to a screen reader */
  async stones() {
    const labels = await this.page
      .locator("[data-point]")
      .evaluateAll((all) => all.map((p) => p.ariaLabel.split(", ")));
    const of = (side) => labels.filter((label) => label[1] === side).map(([point]) => point);
    return `${of("white").join() || "-"} ${of("black").join() || "-"}`;
  }

  /** @returns {Promise<Record<string, string>>} the values on the board, by their point or slide. Traps come late, so any draw is `=`. */
  async badges() {
    const read = (all) =>
      all.map((badge) => [badge.dataset.step ?? badge.dataset.on, badge.textContent.replace(/.*%/, "=")]);
    return Object.fromEntries(await this.page.locator(".badge").evaluateAll(read));
  }
}
