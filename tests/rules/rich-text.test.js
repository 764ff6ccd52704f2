import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asHtml, htmlToText, textToHtml } from "../../module/games/common/rich-text";

describe("plain text as HTML", () => {
  it.each([
    ["", ""],
    [" \n ", ""],
    ["a < b && c", "<p>a &lt; b &amp;&amp; c</p>"],
    ["<b> &amp;", "<p>&lt;b&gt; &amp;amp;</p>"],
    ["one\r\ntwo\n\nthree\n\n\nfour\n", "<p>one<br>two</p><p>three</p><p><br>four</p>"],
    ["\n  Owes:\n\tten  crowns", "<p>&nbsp;&nbsp;Owes:<br>&emsp;ten &nbsp;crowns</p>"],
  ])("writes %j", (text, html) => expect(textToHtml(text)).toBe(html));

  it("reads back as it was", () => {
    const awkward = fc.constantFrom(
      ..."\n\n\n  \t\u00a0\u2003<>&;a\f",
      "&nbsp;",
      "&#160;",
      "<p>",
      "<br>",
      "</p>",
      "<!--",
    );
    const unit = fc.oneof({ arbitrary: awkward, weight: 5 }, fc.string({ unit: "binary", maxLength: 1 }));
    const texts = fc.string({ unit, maxLength: 30 }).map((text) => text.replaceAll("\r", "").trim());
    fc.assert(
      fc.property(texts, (text) => htmlToText(textToHtml(text)) === text),
      { numRuns: 3000 },
    );
  });
});

describe("HTML as plain text", () => {
  it.each([
    ["<h2>Debts</h2>\n<p>Ten <b>gold</b>\n  crowns &mdash; <i>now</i>.</p>", "Debts\n\nTen gold crowns — now."],
    ["<ul><li><p>Rope</p></li><li></li><li><p>Oil</p></li></ul><p>End</p>", "- Rope\n- Oil\n\nEnd"],
    ["<ol><li>Run<li>Hide</ol>", "1. Run\n2. Hide"],
    ["<table><tr><td><p>a</p></td><td><p>b</p></td></tr><tr><td>c</td><td>d</td></tr></table>", "a | b\nc | d"],
    ["<pre>a\n  b</pre>", "a\n  b"],
    ['<p title="a > b">Safe<script>alert(1)</script><style>p{}</style><!-- no --><img src=x></p>', "Safe"],
    ["<p></p><p><br></p>", ""],
    ["a < b", "a < b"],
  ])("reads %j", (html, text) => expect(htmlToText(html)).toBe(text));

  it("can leave out the secrets that have not been revealed", () => {
    const html =
      '<p>Tall.</p><section class="secret"><p>A <b>spy</b>.</p></section><section class="secret revealed"><p>Rich.</p></section>';
    expect(htmlToText(html)).toBe("Tall.\n\nA spy.\n\nRich.");
    expect(htmlToText(html, { secrets: false })).toBe("Tall.\n\nRich.");
  });
});

describe("what a macro writes", () => {
  it.each([
    ["a < b\nc > d", "<p>a &lt; b<br>c &gt; d</p>"],
    ["Owes <b>Zed</b> &amp;", "<p>Owes &lt;b&gt;Zed&lt;/b&gt; &amp;amp;</p>"],
    ["<img src=x onerror=f()>", "<p>&lt;img src=x onerror=f()&gt;</p>"],
    ["if a <p then", "<p>if a &lt;p then</p>"],
    ["<p>One</p>\n<hr>", "<p>One</p>\n<hr>"],
    ['<img src="a.png"><h2 class="x">Two</h2>', '<img src="a.png"><h2 class="x">Two</h2>'],
    ["Dead.\n<p>Old</p>\nhp < 3\nagain", "<p>Dead.</p><p>Old</p><p>hp &lt; 3<br>again</p>"],
  ])("stores %j", (written, html) => expect(asHtml(written)).toBe(html));

  it("is never converted twice", () => {
    const unit = fc.constantFrom(..."\n <>&a", "<p>", "</p>", "<hr>", "<b>", "</div>");
    fc.assert(
      fc.property(fc.string({ unit }), (written) => asHtml(asHtml(written)) === asHtml(written)),
      { numRuns: 3000 },
    );
  });
});
