//! Jobs in a browser. `web/app/jobs.js` carries the bytes to a worker, and cancels by ending it.
//!
//! A worker is handed the page's own compiled module, so a function has the same address in both. An order is
//! therefore the work's address and its input, and no list of the kinds of job is needed.

use std::mem::transmute;

use bevy::platform::cell::SyncCell;
use hypertwist_puzzle::{Job, Status};
use wasm_bindgen::prelude::*;

use super::{Portable, Work};

#[wasm_bindgen(raw_module = "./jobs.js")]
extern "C" {
    #[wasm_bindgen(js_name = startJob)]
    fn start_job(order: &[u8]) -> u32;
    /// Nothing until it is done. It fails if the worker has.
    #[wasm_bindgen(js_name = jobResult, catch)]
    fn job_result(ticket: u32) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(js_name = jobLabel)]
    fn job_label(ticket: u32) -> String;
    #[wasm_bindgen(js_name = jobFraction)]
    fn job_fraction(ticket: u32) -> f32;
    #[wasm_bindgen(js_name = dropJob)]
    fn drop_job(ticket: u32);
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(label: &str, fraction: f32);
}

const STOPPED: &str = "The work was stopped, perhaps for lack of memory.";

type Answer = Result<Vec<u8>, String>;

pub struct Underway<T> {
    /// None for work on the page, which is done when its result is first asked for.
    ticket: Option<u32>,
    rest: SyncCell<Option<Box<dyn FnOnce(Answer) -> T + Send>>>,
}

impl<T: Send + 'static> Underway<T> {
    pub fn here(work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        Self { ticket: None, rest: SyncCell::new(Some(Box::new(|_| work(&Job::default())))) }
    }

    pub fn apart<I: Portable, O: Portable>(
        input: I,
        work: Work<I, O>,
        then: impl FnOnce(Result<O, String>) -> T + Send + 'static,
    ) -> Self {
        let server: Server = serve::<I, O>;
        let order = encode(&(server as usize, work as usize, input));
        let rest = |answer: Answer| then(answer.and_then(|bytes| decode(&bytes)?));
        Self { ticket: Some(start_job(&order)), rest: SyncCell::new(Some(Box::new(rest))) }
    }

    pub fn poll(&mut self) -> Option<T> {
        let answer = match self.ticket {
            Some(ticket) => job_result(ticket).map_err(|_| STOPPED.to_owned()).transpose()?,
            None => Ok(Vec::new()),
        };
        self.rest.get().take().map(|rest| rest(answer))
    }

    pub fn status(&self) -> Status {
        let status = |ticket| Status { label: job_label(ticket), fraction: job_fraction(ticket) };
        self.ticket.map(status).unwrap_or_default()
    }
}

impl<T> Drop for Underway<T> {
    fn drop(&mut self) {
        self.ticket.into_iter().for_each(drop_job);
    }
}

/// Reads the input for the work at this address, does it, and writes its result.
type Server = fn(usize, &[u8]) -> Vec<u8>;

/// The worker's entry point.
#[wasm_bindgen]
pub fn work(order: &[u8]) -> Vec<u8> {
    let ((server, work), input) = postcard::take_from_bytes(order).expect("orders come from `apart`");
    // SAFETY: `apart` wrote the address of a `Server`, in an instance of this same module.
    #[expect(unsafe_code)]
    let server = unsafe { transmute::<usize, Server>(server) };
    server(work, input)
}

fn serve<I: Portable, O: Portable>(work: usize, input: &[u8]) -> Vec<u8> {
    // SAFETY: `apart` pairs this server only with the address of a `Work<I, O>`.
    #[expect(unsafe_code)]
    let work = unsafe { transmute::<usize, Work<I, O>>(work) };
    let job = Job::reporting_to(|status| report_progress(&status.label, status.fraction));
    encode(&decode(input).and_then(|input| work(input, &job)))
}

fn encode(value: &impl Portable) -> Vec<u8> {
    postcard::to_stdvec(value).expect("what is portable can be written")
}

fn decode<T: Portable>(bytes: &[u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|error| format!("A job could not be handed over: {error}."))
}
