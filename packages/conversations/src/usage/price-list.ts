// Apart, so that it is loaded only once there is something to price.
export { calcPrice } from "@pydantic/genai-prices";
