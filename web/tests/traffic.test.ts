/** What a phone at the Alamo is sent, counted on the wire. Set TRAFFIC to see the counts. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { browserTest, PHONE, type Server } from "./harness.ts";
import { Witness } from "./table-hands.ts";

/** Stands between the pages and the server, and counts the bytes that come down. */
async function meter(server: Server) {
  const [port, sockets] = [Number(new URL(server.origin).port), new Set<Socket>()];
  const counted = { bytes: 0, cut: () => sockets.forEach((socket) => void socket.destroy()) };
  const relay = createServer({ noDelay: true }, (browser) => {
    const upstream = connect({ port, host: "127.0.0.1", noDelay: true });
    upstream.on("data", ({ length }) => {
      counted.bytes += length;
    });
    for (const socket of [browser, upstream]) sockets.add(socket.on("error", () => {}).unref());
    browser.pipe(upstream).pipe(browser);
  });
  await once(relay.unref().listen(0, "127.0.0.1"), "listening");
  server.origin = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return counted;
}

browserTest("a phone is sent little for a turn of the Alamo, or to come back", async (rig) => {
  const witness = new Witness(rig, await rig.server.createGame("alamo", ["cos"]));
  const wire = await meter(rig.server);
  const phone = await witness.sit(["cos"], PHONE);
  const turn = async () => Number((await phone.track.innerText()).match(/Turn\s+(\d+)/i)?.[1] ?? 0);
  const playTo = async (wanted: number) => {
    for (await phone.asked(); (await turn()) < wanted; await phone.asked()) await phone.confirm();
  };
  await playTo(4);
  wire.bytes = 0;
  await playTo(7);
  const forATurn = Math.round(wire.bytes / 3);

  const socket = phone.page.waitForEvent("websocket");
  wire.cut();
  wire.bytes = 0;
  const { payload } = await (await socket).waitForEvent("framereceived");
  if (process.env.TRAFFIC) console.log({ forATurn, toComeBack: wire.bytes });
  assert(forATurn > 2000 && forATurn < 16_000, `${forATurn} bytes a turn`);
  assert(wire.bytes * 5 < payload.length, `${wire.bytes} bytes to come back`);
});
