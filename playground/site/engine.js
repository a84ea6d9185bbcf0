// The page's side of the worker. Python cannot be interrupted, so stopping it takes a new worker.

// Waiting this long for an answer that nobody wants any more costs about as much as a new worker.
const MILLISECONDS_OF_PATIENCE = 3000;

export class Engine {
  #worker = null;
  // The first of these is the one that the worker has.
  #jobs = [];
  // What the worker is fetching, or null once Python is at work.
  #loading = "Python";
  #patience = null;

  // Resolves to Python's reply, or to null if the job is dropped. `tell` gets the events before it.
  ask(request, tell) {
    return new Promise((resolve) => {
      this.#jobs.push({ request, tell, resolve });
      tell({ loading: this.#loading });
      if (this.#jobs.length === 1) this.#sendNext();
    });
  }

  // Drop every job. The one under way gets a little time to end by itself.
  drop() {
    for (const job of this.#jobs) {
      job.isDropped = true;
      job.resolve(null);
    }
    this.#jobs.splice(1);
    this.#watchDroppedJob();
  }

  stop() {
    this.drop();
    this.#replaceWorker();
  }

  #watchDroppedJob() {
    if (this.#loading) {
      this.#stopWatching();
    } else if (this.#jobs[0]?.isDropped) {
      this.#patience ??= setTimeout(() => this.#replaceWorker(), MILLISECONDS_OF_PATIENCE);
    }
  }

  #stopWatching() {
    clearTimeout(this.#patience);
    this.#patience = null;
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#loading = "Python";
  }

  #replaceWorker() {
    this.#endWorker();
    this.#startWorker();
    this.#finishJob(null);
  }

  #startWorker() {
    const worker = new Worker("worker.js", { type: "module" });
    const receive = (event) => worker === this.#worker && this.#receive(event);
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (error) => {
      error.preventDefault();
      receive({ failure: error.message ?? "its files could not be fetched" });
    };
    this.#worker = worker;
  }

  #sendNext() {
    const [job] = this.#jobs;
    if (!job) return;
    if (!this.#worker) this.#startWorker();
    job.tell({ loading: this.#loading });
    this.#worker.postMessage(job.request);
  }

  #finishJob(reply) {
    this.#stopWatching();
    this.#jobs.shift()?.resolve(reply);
    this.#sendNext();
  }

  #receive(event) {
    if ("failure" in event) {
      // Python may be beyond repair, as it is when its memory or its stack has run out.
      this.#endWorker();
      this.#finishJob({ failure: event.failure });
    } else if ("reply" in event) {
      this.#finishJob(event.reply);
    } else if ("loading" in event) {
      this.#loading = event.loading;
      this.#watchDroppedJob();
      for (const job of this.#jobs) if (!job.isDropped) job.tell(event);
    } else if (!this.#jobs[0].isDropped) {
      this.#jobs[0].tell(event);
    }
  }
}
