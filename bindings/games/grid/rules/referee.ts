export { checkerOf as refereeOf } from "./check.js";
